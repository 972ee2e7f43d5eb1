# library.sh NAME NUMBER AR_FLAGS builds NAME/lib.a. Two such libraries share all their internal names.
set -e
mkdir -p "$1"/{one,two}; cd "$1"
c() { gcc -O1 -fcommon -w "-DN=$number" "${@:2}" -xc -c - -o "$1"; }
number=$2
c api.o <<EOF
extern int helper(void), other(void), table[], pooled, quiet(void), picked(void), inlined(void), grouped(void);
extern int optimised(void), tuned(void), atoi(const char *), $1_hook(void), $1_alloc(void), app_callback(void);
extern int app_optional(void) __attribute__((weak));
extern __thread int per_thread;
extern const int __start_$1_set[], __stop_$1_set[];
static int getpagesize(void) __attribute__((used));
static int getpagesize(void) { return 0; }
void $1_report(void (*say)(const char *, int)) {
    say("a function", helper());
    say("a function in the second of two members of one name", other());
    say("an array", table[1]);
    say("a common symbol", pooled += N);
    say("a thread-local variable", per_thread);
    say("a function of hidden visibility", quiet());
    say("an indirect function", picked());
    say("a function in a COMDAT group", inlined());
    say("a function in a COMDAT group of another name", grouped());
    say("a function in a fat LTO object", optimised());
    say("a weak function that another member overrides", tuned());
    say("its own version of a C library function", atoi("0"));
    say("a public weak function", $1_hook());
    say("a public function that has a member to itself", $1_alloc());
    say("a function that the program supplies", app_callback());
    say("a function that the program may supply", app_optional ? app_optional() : 0);
    say("a table that the linker gathers", __stop_$1_set - __start_$1_set);
}
EOF
c one/util.o <<EOF
int table[] = {0, N}, pooled, getpagesize(void);
__thread int per_thread = N;
static const int entry __attribute__((used, section("$1_set"))) = 1;
int helper(void) { return N + !getpagesize(); }
int atoi(const char *text) { return N; }
__attribute__((visibility("hidden"))) int quiet(void) { return N; }
__attribute__((weak)) int tuned(void) { return -1; }
__attribute__((weak)) int $1_hook(void) { return N; }
EOF
c two/util.o <<EOF
int pooled;
int other(void) { return N; }
int tuned(void) { return N; }
static void *choose(void) { return other; }
int picked(void) __attribute__((ifunc("choose")));
EOF
c "link time optimised.o" -flto -ffat-lto-objects <<< "int optimised(void) { return N; }"
code() { if [ "$(uname -m)" = x86_64 ]; then echo "mov \$$1, %eax; ret"; else echo "mov w0, $1; ret"; fi; }
stack='.section .note.GNU-stack,"",%progbits'
as -o groups.o <<EOF
.section .text.inlined,"axG",%progbits,inlined,comdat
.weak inlined
inlined: $(code "$2")
.section .text.grouped,"axG",%progbits,group_of_helpers,comdat
.weak grouped
grouped: $(code "$2")
$stack
EOF
as -o alloc.o <<< ".globl $1_alloc; $1_alloc: $(code "$2"); $stack"
# A program that does not call this needs no such library, and so must not be given this member.
as -o tls.o <<< ".data; .globl $1_tls; $1_tls: .quad optional_tls_library; $stack"
printf "$1_%s\n" report hook alloc tls > public.txt
ar "$3" lib.a api.o one/util.o two/util.o "link time optimised.o" groups.o alloc.o tls.o
