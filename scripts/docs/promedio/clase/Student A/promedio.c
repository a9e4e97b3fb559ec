/* Right, to two decimals. */
#include <stdio.h>

int main(void) {
    int count, number;
    double sum = 0;
    scanf("%d", &count);
    for (int place = 0; place < count; place++) {
        scanf("%d", &number);
        sum += number;
    }
    printf("%.2f\n", sum / count);
}
