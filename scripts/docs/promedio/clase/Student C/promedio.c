/* Right, but with a prompt and a label. */
#include <stdio.h>

int main(void) {
    int count, number;
    double sum = 0;
    printf("Cuantos numeros son: ");
    scanf("%d", &count);
    for (int place = 0; place < count; place++) {
        scanf("%d", &number);
        sum += number;
    }
    printf("El promedio es %.2f\n", sum / count);
}
