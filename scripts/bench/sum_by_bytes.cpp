// Sums N numbers, read by the loop over a byte buffer that C++ contestants use. It checks nothing.
#include <cstdio>
#include <string>

static char buffer[1 << 16];
static size_t place, filled;

static inline int next_byte() {
    if (place == filled) {
        filled = fread(buffer, 1, sizeof buffer, stdin);
        place = 0;
        if (filled == 0) return EOF;
    }
    return buffer[place++];
}

static inline long long next_number() {
    int byte = next_byte();
    while (byte != EOF && byte <= ' ') byte = next_byte();
    bool is_negative = byte == '-';
    if (is_negative) byte = next_byte();
    long long size = 0;
    for (; byte >= '0'; byte = next_byte()) size = 10 * size + (byte - '0');
    return is_negative ? -size : size;
}

int main() {
    __int128 sum = 0;
    for (long long count = next_number(); count > 0; count--) sum += next_number();
    if (sum < 0) {
        putchar('-');
        sum = -sum;
    }
    // printf has no format for 128 bits.
    std::string digits;
    do {
        digits.insert(digits.begin(), '0' + sum % 10);
        sum /= 10;
    } while (sum > 0);
    puts(digits.c_str());
}
