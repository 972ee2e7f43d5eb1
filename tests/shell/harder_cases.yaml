# More cases of the kinds in cases.json. A bare string is a command that must end. After each case
# the shell must still be in step.

# Options
verbose: [set -v, {command: echo a, expect_output: "echo a\na"}, set +v]
xtrace_shows_only_the_command:
  [{command: set -x, expect_output: ""}, {command: "false", expect_regex: '\A\++ false\Z'},
   {command: "echo $?", expect_regex: '\A\++ echo 1\n1\Z'}, set +x]
xtrace_to_stdout: ["BASH_XTRACEFD=1; set -x", {command: echo a, expect_regex: '\A\++ echo a\na\Z'}, set +x]
posix: [set -o posix, {command: if then, expect_rejected: true}]
editing_modes: [set -o vi, {command: sleep 30, expect_blocked: true}, set +o vi, {command: sleep 30, expect_blocked: true}, set -o emacs]
restored_options: ['eval "$(set +o)"', 'saved=$(set +o); set -f', 'eval "$saved"']
allexport: [set -a, {command: "env | grep -c __ub_c", expect_output: "0"}]
noclobber_noglob_keyword: [set -Cfk]
history_expansion: [set -H -o history, {command: sleep 30, expect_blocked: true}]
onecmd: [set -t, {command: sleep 30, expect_blocked: true}]
noexec: [set -n]
no_job_control: [set +m, sleep 40 &, {command: "(trap '' INT TERM; sleep 30)", expect_blocked: true},
  {command: "kill -0 $! && echo alive", expect_output: alive}]
nounset_error: [set -u, K=5, {command: echo $nope, expect_rejected: true}, {command: echo $K, expect_output: "5"}]
failed_expansion: [{command: "echo ${nope?gone}", expect_rejected: true}]
failglob: [shopt -s failglob extglob nocasematch, {command: echo *.nope, expect_rejected: true}]
extdebug: [shopt -s extdebug]
no_comments_or_aliases: [shopt -u interactive_comments expand_aliases promptvars]
errexit_survives_interrupt: [set -e, {command: "(trap '' INT; sleep 30)", expect_blocked: true}]
errexit_in_same_command: [{command: "set -e\nfalse\necho later", expect_shell_exit: true, expect_exit: 1, expect_output: ""}]
errexit_then_status: [set -e, "false && true", {command: "echo $?", expect_output: "1"}]
errexit_and_eval_of_a_variable: [set -e, {command: "c=false; eval $c && echo a", expect_exit: 1},
  {command: "eval $c; echo later", expect_shell_exit: true, expect_output: ""}]
restricted: [set -r]

# Traps
debug_trap: ["trap 'echo dbg' DEBUG", {command: echo a, expect_output: "dbg\na"}, trap - DEBUG]
err_trap: ["trap 'echo err' ERR", {command: "false", expect_output: err, expect_exit: 1}, {command: "true", expect_output: ""}]
err_trap_and_eval_of_a_variable: ["trap 'echo err' ERR", {command: "c=true; eval $c; false", expect_output: err, expect_exit: 1}]
return_and_child_traps: ["set -TE; trap 'echo ret' RETURN; trap : CHLD", {command: /bin/true, expect_output: ""}]
exit_trap: ["trap 'echo bye' EXIT", {command: exit 4, expect_shell_exit: true, expect_exit: 4, expect_contains: bye}]
int_trap_is_kept: ["trap 'echo mine' INT", {command: sleep 30, expect_blocked: true},
  {command: trap -p INT, expect_contains: mine}]
all_traps_ignored: ["trap '' INT QUIT TERM TSTP URG HUP", {command: "sleep 30; touch after", expect_blocked: true},
  {command: ls, expect_output: ""}]
deaf_builtin_loop: [K=5, {command: "trap '' INT; while :; do :; done", expect_blocked: true}, {command: echo $K, expect_output: "5"}]
deaf_read: [K=5, {command: "trap '' INT; read x", expect_blocked: true}, {command: echo $K, expect_output: "5"}]
deaf_to_everything: [mkdir d; cd d, {command: "trap '' INT URG; while :; do :; done", expect_blocked: true, expect_restart_to_end: true},
  {command: "echo ${PWD##*/}", expect_output: d}]

# Variables
odd_ifs: ["IFS=@e0", {command: 'echo "a@ e0@"', expect_output: "a@ e0@"}, readonly IFS]
no_path: [unset PATH, PATH=/nowhere]
idle_timeout: [TMOUT=1, {command: "true", pause_before: 1.2}]
c_locale: [LC_ALL=C, {command: echo é日, expect_output: é日}]
reply_is_kept: [REPLY=mine, {command: echo $REPLY, expect_output: mine}]
unset_everything: ['unset $(compgen -v | grep -v -e ^PATH$ -e ^BASH -e UID -e PPID -e SHELLOPTS); unset -f $(compgen -A function)']
pipe_status: ["(exit 3) | false | true", {command: 'echo "${PIPESTATUS[*]} $?"', expect_output: 3 1 0 0}]
pipefail_status: [set -o pipefail, "(exit 3) | true", {command: 'echo "${PIPESTATUS[*]} $?"', expect_output: 3 0 3}]
last_argument: [mkdir -p 'a b', {command: 'echo "$_"', expect_output: a b}]
positional: [set -- a b, {command: echo $2, expect_output: b}]
dump_everything: [{command: "set; trap -p; declare -p; echo end", expect_regex: 'end\Z'}]

# Prompts
readonly_prompts: [readonly PROMPT_COMMAND PS1 PS2, {command: sleep 30, expect_blocked: true}]
prompt_taken_then_interrupt: [K=5, {command: "PROMPT_COMMAND=; sleep 30", expect_blocked: true}, {command: echo $K, expect_output: "5"}]
ps0: ["PS0=zero PS1=one PS2=two", {command: sleep 30, expect_blocked: true}]
prompt_command_array: ["PROMPT_COMMAND=('echo a' 'echo b')", {command: sleep 30, expect_blocked: true}]
bashrc_guard: [{command: '[ -n "$PS1" ] && [[ $- == *i* ]]', expect_exit: 0}]

# Builtins
shadowed_builtins: ["printf() { :; }; read() { :; }; eval() { :; }; set() { :; }; trap() { :; }; unset() { :; }",
  {command: sleep 30, expect_blocked: true}]
shadowed_builtin_itself: ["builtin() { echo no; }; command() { echo no; }"]
aliased_builtins: [alias builtin=no printf=no read=no eval=no unset=no enable=no, {command: sleep 30, expect_blocked: true}]
disabled_builtins: [enable -n read printf eval builtin set trap unset]
break_and_continue: [K=5, break, continue, return, {command: echo $K, expect_output: "5"}]

# Descriptors
closed_stdin: [exec </dev/null, {command: sleep 30, expect_blocked: true}, exec <&-]
closed_stdout: ["exec 3>&1 4>&2 >&- 2>&-", {command: sleep 30, expect_blocked: true}, exec >&3 2>&4]
stderr_to_file: [exec 2>log, {command: "echo a >&2", expect_output: ""}, {command: cat log, expect_output: a}]
through_tee: ["exec 3>&1 > >(tee log)", {command: "$(sleep 30)", expect_blocked: true, pause_before: 0.05}, exec >&3]
closed_high_descriptors: ['for n in {3..20} 255; do eval "exec $n>&-"; done']
nonblocking_stdin: ["python3 -c 'import os; os.set_blocking(0, False)'", {command: sleep 30, expect_blocked: true}]
few_descriptors: [ulimit -n 16]

# Terminal modes
raw: [stty raw, {command: 'printf "a\nb"', expect_output: "a\nb"}]
reads_that_never_block: [K=5, stty -icanon min 0 time 0, {command: echo $K, pause_before: 0.3, expect_output: "5"},
  {command: cat, expect_blocked: true, expect_waiting: true}]
odd_modes: [stty olcuc iuclc istrip echo -opost intr undef eof a kill b erase c]
flow_control: [{command: sleep 0.4, expect_blocked: true, timeout: 0.05}, {command: "\x13", is_input: true}]
typed_eof_and_junk: [{command: sleep 0.4, expect_blocked: true, timeout: 0.05}, {command: "\x04\x04exit\n\x04\x16", is_input: true}]
reset: [{command: "printf '\\033c\\033[?1049h\\033]0;unended'"}]

# Syntax
empty: ["(exit 3)", {command: "", expect_output: ""}, {command: "# only a comment", expect_output: ""}]
dangling_operators: [{command: echo a &&, expect_rejected: true}, {command: echo a |, expect_rejected: true},
  {command: "f()", expect_rejected: true}, {command: "{ echo a", expect_rejected: true}, {command: "echo $(", expect_rejected: true},
  {command: "echo a &&\n# more to come\n", expect_rejected: true}]
trailing_backslash: [{command: 'echo a \', expect_absent: __ub}]
leading_dash: [{command: --help, expect_exit: 127}]
segfault_is_named: [{command: "sh -c 'kill -SEGV $$'", expect_exit: 139, expect_contains: Segmentation fault}]

# Interrupts and jobs
later_lines_after_a_kill: [{command: "(trap '' INT QUIT TSTP TERM; sleep 30)\ntouch after", expect_blocked: true}, {command: ls, expect_output: ""}]
later_lines_in_a_function: [{command: "f() { for i in 1 2; do sh -c 'trap exit INT; sleep 30'; touch after; done; }; f", expect_blocked: true},
  {command: ls, expect_output: ""}]
status_after_interrupt: [{command: sleep 30, expect_blocked: true}, {command: "echo $?", expect_output: "130"}]
substitution: [{command: "x=$(trap '' INT; sleep 30); touch after", expect_blocked: true}, {command: ls, expect_output: ""}]
wait_spares_the_job: [sleep 40 &, {command: wait, expect_blocked: true}, {command: "kill -0 $! && echo alive", expect_output: alive}]
suspend_with_ctrl_z: [{command: sleep 30, expect_blocked: true}, {command: "\x1a", is_input: true, expect_contains: Stopped},
  {command: jobs, expect_contains: sleep}]
typed_ctrl_c: [{command: "sleep 30; touch after", expect_blocked: true}, {command: "\x03", is_input: true, expect_exit: 130}, {command: ls, expect_output: ""}]
stopped_shell: [K=5, {command: kill -STOP $$, expect_blocked: true}, {command: echo $K, expect_output: "5"}]
timed_read_is_not_waiting: [{command: "read -t 0.3 x; echo on", expect_output: "on"}]
pipeline_reader_waits: [{command: "cat | tr a b", expect_blocked: true, timeout: 60, expect_waiting: true}]
subshell_read_is_no_shell: [{command: "(read x; echo $x)", expect_blocked: true, timeout: 60}, {command: hi, is_input: true, expect_output: hi}]
script_read_is_no_shell: [{command: "sh -c 'read x; echo $x'", expect_blocked: true, timeout: 60}, {command: hi, is_input: true, expect_output: hi}]
sleep_is_not_waiting: [{command: sleep 30, expect_blocked: true, expect_waiting: false}]

# The shell's end
exit_keeps_the_directory: [{command: "mkdir 'a b'; cd 'a b'; K=5; exit 3", expect_shell_exit: true, expect_exit: 3, expect_output: ""},
  {command: "echo ${PWD##*/}$K", expect_output: a b}]
exit_spares_jobs: ["sleep 40 & echo $! > pid", {command: exit, expect_shell_exit: true}, {command: "kill -0 $(cat pid)", expect_exit: 0}]
killed: [{command: kill -9 $$, expect_shell_exit: true, expect_exit: 137}]
exec_a_program: [{command: exec echo last, expect_shell_exit: true, expect_output: last}]
exit_from_a_deleted_directory: [mkdir d; cd d; rmdir ../d, {command: exit, expect_shell_exit: true}]

# Nested shells
nested_sh: [K=5, {command: sh, expect_output: "", expect_exit: 0}, {command: "echo k$K; (exit 3)", expect_output: k, expect_exit: 3},
  {command: "echo $?", expect_output: "3"}, {command: if then, expect_rejected: true}, J=6, {command: sleep 30, expect_blocked: true},
  {command: "set >/dev/null; echo $J", expect_output: "6"}, {command: exit 2, expect_exit: 2}, {command: echo $K, expect_output: "5"}]
nested_sh_later_lines: [sh, {command: "(trap '' INT TERM; sleep 30)\ntouch after", expect_blocked: true}, {command: ls, expect_output: ""}, exit]
nested_bare_bash: [{command: env -i bash --norc, expect_output: ""}, {command: echo a, expect_output: a}, {command: exit, expect_output: ""}]
nested_thrice: [N=0, bash --norc, N=1, sh, bash --norc, {command: sleep 30, expect_blocked: true}, exit, exit, {command: echo $N, expect_output: "1"}]
nested_then_more_lines: ["bash --norc\necho back", {command: exit, expect_output: back}]
exec_sh: [exec sh, {command: echo a, expect_output: a}, {command: exit 5, expect_shell_exit: true, expect_exit: 5}]
exec_the_same_bash: ["exec bash --noprofile --norc --noediting -i"]
piped_interactive_bash: [{command: "echo 'echo in$((1+1))' | bash --norc -i", expect_contains: in2}]
nested_with_allexport: [set -a, "true", {command: bash --norc, expect_output: ""}, {command: echo a, expect_output: a}, exit]
nested_with_a_dressed_prompt: ["printf '%s\\n' 'PS1=\"\\[\\e[32m\\]\\u> \"' 'PROMPT_COMMAND=\"printf \\\"\\e]0;t\\a\\\"\"' 'set -o vi' > rc",
  {command: bash --rcfile rc, expect_output: ""}, {command: "echo 'a\tb!c'", expect_output: "a\tb!c"}, {command: sleep 30, expect_blocked: true}]
nested_errexit: [K=5, bash --norc -e, {command: "false", expect_exit: 1}, {command: echo $K, expect_output: "5"}]
nested_sh_errexit: [sh, J=6, set -e, {command: "false && true", expect_exit: 1}, {command: echo $J, expect_output: "6"}]
nested_sh_options: [sh, J=6, set -u, {command: echo $nope, expect_rejected: true}, set -x, {command: "echo $J", expect_regex: '\A\++ echo 6\n6\Z'}, set +x, "IFS=#.0"]
nested_then_lines_that_block: [K=5, "bash --norc; (trap '' INT; sleep 30); touch after", {command: exit, expect_blocked: true},
  {command: ls; echo $K, expect_output: "5"}]
nested_under_script: [{command: script -qc 'bash --norc' /dev/null}, {command: echo a, expect_output: a}, {command: sleep 30, expect_blocked: true}, exit]
piped_script_that_asks_is_no_shell: [{command: "echo 'read x </dev/tty; echo got $x' | sh", expect_blocked: true, expect_waiting: true},
  {command: it, is_input: true, expect_output: got it}]

# More of every kind
unfinished_blocks: [{command: for x in a b, expect_rejected: true}, {command: function f, expect_rejected: true},
  {command: "if true; then", expect_rejected: true, expect_absent: __ub}, {command: "case a in", expect_rejected: true, expect_absent: __ub},
  {command: "a=(1 2", expect_rejected: true, expect_absent: __ub}, {command: "[[ a ==", expect_rejected: true, expect_absent: __ub},
  {command: "echo `a", expect_rejected: true, expect_absent: __ub}, {command: "echo >", expect_rejected: true, expect_absent: __ub},
  {command: "echo ${a", expect_rejected: true, expect_absent: __ub}, {command: "echo $((1 +", expect_rejected: true, expect_absent: __ub}]
unfinished_block_in_a_list: [{command: true && for x in a b, expect_rejected: true}]
more_odd_ifs: ["IFS=.", "IFS='#'", "IFS=^", "IFS=", "IFS=$'\\n\\t'", "IFS=0123456789", "false | true", {command: 'echo "${PIPESTATUS[@]}"', expect_output: 1 0}]
shadowed_colon_and_break: [":() { echo no; }; break() { echo no; }; exit() { echo no; }; enable() { echo no; }; export() { echo no; }"]
every_builtin_disabled: ['enable -n $(compgen -b | grep -vx -e enable -e echo)']
not_found_handler: ["command_not_found_handle() { echo no $1; }", {command: sleep 30, expect_blocked: true}]
debug_trap_and_interrupt: ["set -T; trap 'echo dbg' DEBUG", {command: sleep 30, expect_blocked: true}, trap - DEBUG]
strict_mode_and_interrupt: [set -Eeuo pipefail, K=5, "trap 'echo failed' ERR", {command: sleep 30, expect_blocked: true},
  {command: "read x", expect_blocked: true}, {command: echo $K, expect_output: "5"}]
xtrace_and_interrupt: [set -x, {command: sleep 30, expect_blocked: true}, {command: echo a, expect_regex: '\A\++ echo a\na\Z'}, set +x]
int_trap_that_exits: [{command: "trap 'exit 9' INT"}, {command: sleep 30, expect_blocked: true}]
ignoreeof_and_notify: [set -o ignoreeof -b, shopt -s checkjobs huponexit lastpipe inherit_errexit execfail, {command: exec nosuch, expect_exit: 127}]
no_descriptors: [ulimit -n 5]
tiny_files: [ulimit -f 0]
all_output_discarded: [exec 3>&1 &>/dev/null, {command: sleep 30, expect_blocked: true}, {command: "false", expect_exit: 1}, exec >&3]
stdin_from_a_file: ["echo 'touch ran' > f; exec < f", {command: sleep 30, expect_blocked: true}, {command: ls, expect_output: f}]
nonblocking_terminal_is_mended: ["python3 -c 'import os; os.set_blocking(0, False)'", {command: cat, expect_blocked: true, expect_waiting: true}]
coprocess: ["coproc cat", {command: 'echo a >&${COPROC[1]}; read x <&${COPROC[0]}; echo $x', expect_output: a}]
select_menu: [{command: "select x in a b; do echo $x; break; done", expect_blocked: true, expect_waiting: true}, {command: "2", is_input: true, expect_output: b}]
background_reader: ["cat &", {command: "sleep 0.1; jobs", expect_contains: Stopped}, {command: fg, expect_blocked: true, expect_waiting: true}]
tostop_and_size: [stty tostop rows 5 cols 10, stty -icanon min 0 time 0, stty -isig -icrnl inlcr igncr, stty ocrnl onlret tab3, {command: sleep 30, expect_blocked: true}]
terminal_queries: [{command: "printf '\\033[6n\\033[c\\033[?2004h\\033(0'", expect_output: ""}]
binary_output: [{command: "head -c 100000 /bin/ls; echo; echo end", expect_regex: 'end'}]
odd_directory: [{command: "mkdir $'a\\nb \\377%s'; cd a*; exit", expect_shell_exit: true}, {command: "printf %q \"${PWD##*/}\"", expect_output: "$'a\\nb \\377%s'"}]
deleted_directory_leads_to_its_parent: [mkdir -p p/d; cd p/d; rmdir ../d, {command: exit, expect_shell_exit: true}, {command: "echo ${PWD##*/}", expect_output: p}]
sourced_script_that_exits: [echo 'exit 6' > s, {command: . ./s, expect_shell_exit: true, expect_exit: 6}]
kill_own_group: [{command: "kill 0", expect_exit: 0}, {command: kill -INT $$}, {command: kill -HUP $$; sleep 30, expect_shell_exit: true}]
loop_of_programs: [{command: "while :; do sleep 0.01; done; touch after", expect_blocked: true}, {command: ls, expect_output: ""}]
waiting_beside_a_chatty_job: ["while echo x; do sleep 0.002; done &", {command: read x, expect_blocked: true, expect_waiting: true},
  "kill $!; wait", {command: "true", pause_before: 0.1}]
random_is_undisturbed: ["RANDOM=1; a=$RANDOM; RANDOM=1", {command: '[ $a = $RANDOM ]', expect_exit: 0}]
