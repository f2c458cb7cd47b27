#include <stdint.h>

#define SHAPE_LIMIT ((uint16_t)(sizeof(struct shape) * 2))
#define SHAPE_SCALE (1 / 4.0)
#define SHAPE_NAME "shape"
#define SHAPE_API extern

enum kind { CIRCLE, SQUARE = 4 };

typedef struct shape {
    enum kind kind;
    unsigned filled : 1, layer : 10;
    double size;
} Shape;

SHAPE_API double area(const Shape *shape) __asm__("shape_area");
