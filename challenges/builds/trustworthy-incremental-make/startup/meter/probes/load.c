#include "meter.h"
#include "quota.h"
#include "board.h"

#if __has_include("tuning.h")
#include "tuning.h"
#else
#define GAIN 1
#endif

PROBE { printf("quota=%d\npins=%d\ngain=%d\n", QUOTA, PINS, GAIN); }
