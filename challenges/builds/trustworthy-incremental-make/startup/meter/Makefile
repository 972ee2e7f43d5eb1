CFLAGS = -O1
CPPFLAGS = -Isite -Iinclude -Ibuild -DVERSION='"$(shell cat VERSION)"'

APP = $(patsubst %.c,build/%.o,$(wildcard src/*.c))
PROBES = $(patsubst %.c,build/%.o,$(wildcard probes/*.c))

build/meter: $(APP) build/libprobes.a
	$(CC) -no-pie $(LDFLAGS) -o $@ $(APP) ld/meter.ld -Wl,--whole-archive build/libprobes.a -Wl,--no-whole-archive

build/libprobes.a: $(PROBES)
	$(AR) rcs $@ $^

build/%.o: %.c | build/units.h
	@mkdir -p $(@D)
	$(CC) $(CPPFLAGS) $(CFLAGS) -c -o $@ $<

build/units.h: data/units.tbl
	@mkdir -p $(@D)
	awk -f tools/units.awk $< > $@

clean:
	rm -rf build

.PHONY: clean
