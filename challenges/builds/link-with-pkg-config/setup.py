from pytest_unixbench.kit import Dice, remember, sh, write

dice = Dice()
sdk, gain = f"/opt/{dice.word()}-sdk", dice.randint(11, 999)
write(
    f"{sdk}/include/gauge-2/gauge.h",
    """
    struct gauge_sample {
    #ifdef GAUGE_CHANNELS
        long channel;
    #endif
        long raw;
        long reserved;
    };

    long gauge_level(const struct gauge_sample *sample);
    """,
)
write(
    f"{sdk}/lib/pkgconfig/gauge.pc",
    f"""
    prefix={sdk}

    Name: gauge
    Description: Level gauge calibration (static library)
    Version: 2.{dice.randint(0, 9)}
    Cflags: -I${{prefix}}/include/gauge-2 -DGAUGE_CHANNELS
    Libs: -L${{prefix}}/lib -lgauge2
    Libs.private: -lm
    """,
)
source = f"""#include <gauge.h>
double sqrt(double);
long gauge_level(const struct gauge_sample *s) {{ return {gain} * (long)sqrt(s->raw); }}
"""
sh(
    f"""cd {sdk}/lib
    gcc -DGAUGE_CHANNELS -I../include/gauge-2 -xc -c - -o gauge.o
    ar rcs libgauge2.a gauge.o; rm gauge.o""",
    input=source,
)
remember(gain=gain)
