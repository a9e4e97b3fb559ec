/* Reads N and then N whole numbers, and prints their mean. */
#include <stdio.h>

int main(void) {
    int count, number;
    double sum = 0;
    scanf("%d", &count);
    for (int place = 0; place < count; place++) {
        scanf("%d", &number);
        sum += number;
    }
    printf("%f\n", sum / count);
}
