/* Wrong: the division drops the decimals. */
#include <stdio.h>

int main(void) {
    int count, number;
    int sum = 0;
    scanf("%d", &count);
    for (int place = 0; place < count; place++) {
        scanf("%d", &number);
        sum += number;
    }
    printf("%d\n", sum / count);
}
