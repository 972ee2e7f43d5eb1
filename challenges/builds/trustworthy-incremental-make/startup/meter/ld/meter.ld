INCLUDE ld/memory.ld
