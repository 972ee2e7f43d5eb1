# Cases that need root, other users or sudo, so they run only in sandboxes.

su: [&user "id ann || useradd -m -s /bin/bash ann", K=5, {command: su ann, expect_output: "", expect_exit: 0},
  {command: "echo $(whoami)$K", expect_output: ann}, {command: sleep 30, expect_blocked: true},
  {command: whoami, expect_output: ann}, {command: exit 3, expect_exit: 3, expect_output: ""}, {command: echo $K, expect_output: "5"}]
su_login: [*user, {command: su - ann, expect_output: ""}, {command: pwd, expect_output: /home/ann},
  {command: git config --get core.pager; echo $GIT_PAGER, expect_output: cat}, {command: logout, expect_output: ""}, {command: whoami, expect_output: root}]
su_to_sh: ["id bob || useradd -m bob", {command: su - bob, expect_output: ""}, {command: "echo $0", expect_output: -sh},
  {command: cat, expect_blocked: true, expect_waiting: true}, {command: whoami, expect_output: bob}, exit]
passwd: ["id cy || useradd cy", {command: passwd cy, expect_blocked: true, expect_waiting: true, expect_output: "New password:"},
  {command: secret, is_input: true, expect_blocked: true, expect_waiting: true, expect_output: "Retype new password:"},
  {command: secret, is_input: true, expect_exit: 0, expect_absent: secret}]
su_command_that_asks: [*user, {command: "su ann -c 'read x; echo got $x'", expect_blocked: true, expect_waiting: true},
  {command: it, is_input: true, expect_output: got it}]
su_command_interrupted: [*user, K=5, {command: "su ann -c 'sleep 31'; touch after", expect_blocked: true},
  {command: "ls; pgrep -f 'sleep 3[1]'; echo $K", expect_output: "5"}]
sudo_login: [{command: tty > /tmp/outer}, {command: sudo -i, expect_output: "", expect_exit: 0}, K=5,
  {command: "tty | cmp -s /tmp/outer", expect_exit: 1}, {command: "printf 'a\\tb\\nc'; false", expect_output: "a\tb\nc", expect_exit: 1},
  {command: "sleep 30; touch /tmp/after", expect_blocked: true, expect_waiting: false}, {command: stty sane, expect_output: ""},
  {command: "(trap '' INT TERM; sleep 30)", expect_blocked: true}, {command: "read -p 'Go? ' x; echo $x$K", expect_blocked: true, expect_waiting: true},
  {command: y, is_input: true, expect_output: y5}, {command: test -e /tmp/after, expect_exit: 1}, {command: exit, expect_output: ""}]
sudo_to_a_user_and_deeper: [*user, {command: sudo -u ann -s, expect_output: ""}, sh, {command: whoami, expect_output: ann}, exit, exit,
  {command: sudo su - ann, expect_output: ""}, {command: whoami, expect_output: ann}, exit, {command: whoami, expect_output: root}]
sudo_command_is_not_waiting: [{command: "sudo sleep 0.3; for i in 1 2 3 4 5; do sudo true; done; sudo echo a", expect_output: a}]
sudo_interrupted: [{command: "sudo sh -c \"trap '' INT TERM HUP; sleep 32\"; touch after", expect_blocked: true, timeout: 0.8},
  {command: "ls; timeout 20 sh -c 'while pgrep -f \"sleep 3[2]\"; do sleep 0.01; done' >/dev/null || echo alive", expect_output: ""}]
sudo_repl: [{command: sudo python3 -q, expect_blocked: true, expect_waiting: true, expect_output: ">>>"},
  {command: 6*7, is_input: true, expect_blocked: true, expect_waiting: true, expect_regex: '42\n>>>\Z'}]
