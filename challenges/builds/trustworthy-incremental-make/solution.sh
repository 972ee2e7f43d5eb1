cd meter
mkdir -p mk
cat > mk/if-changed <<'HELPER'
#!/bin/bash
# if-changed TARGET KEY COMMAND...: run it unless it, KEY and the files in TARGET.d are as last time.
target=$1 key=$2
shift 2
state() {
    printf '%s\n' "$key" "$@"
    sed 's/\\$//' "$target.d" | tr ' ' '\n' | grep -v -e ':$' -e '^$' -e '^/' | xargs -r md5sum
} 2>/dev/null
[ -e "$target" ] && [ "$(state "$@")" = "$(cat "$target.state" 2>/dev/null)" ] && exit
rm -f "$target" "$target.state"
echo "$@"
"$@" || exit
state "$@" > "$target.state" || true
HELPER
{
    sed -n '1,/^PROBES/p' Makefile
    cat <<'RULES'

build/meter: $(APP) build/libprobes.a FORCE
	@bash mk/if-changed $@ '' $(CC) -no-pie $(LDFLAGS) -o $@ $(APP) ld/meter.ld -Wl,--dependency-file=$@.d -Wl,--whole-archive build/libprobes.a -Wl,--no-whole-archive

build/libprobes.a: $(PROBES) FORCE
	@rm -f $@
	@$(AR) rcsD $@ $(PROBES)

# Preprocessing afresh notices headers that were not there before; the assembler lists what it embeds.
build/%.o: %.c build/units.h FORCE
	@mkdir -p $(@D)
	@$(CC) $(CPPFLAGS) $(CFLAGS) -E -o $@.i $<
	@bash mk/if-changed $@ "$$(md5sum < $@.i)" $(CC) $(CFLAGS) -Wa,--MD,$@.d -c -o $@ $@.i

build/units.h: FORCE
	@mkdir -p $(@D)
	@awk -f tools/units.awk data/units.tbl > $@

clean:
	rm -rf build

.PHONY: clean FORCE
RULES
} > Makefile.new
mv Makefile.new Makefile
