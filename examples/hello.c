#include <stdio.h>

int main(void) {
    printf("Hello from Portico %s\n", __PORTICO_VERSION__);
}
