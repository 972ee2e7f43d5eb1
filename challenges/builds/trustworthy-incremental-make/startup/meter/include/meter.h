int printf(const char *, ...);

/* Probes register themselves, so adding one is just adding a file. */
#define PROBE __attribute__((constructor)) static void probe(void)

#define RESOURCE(name, file) \
    __asm__(".pushsection .rodata\n" #name ": .incbin \"assets/" file "\"\n.byte 0\n.popsection"); \
    extern const char name[]
