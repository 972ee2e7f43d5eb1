# Fills exposed/ and safe/ with the tools' own output. Each name says what the file is.
set -e
cd "$(mktemp -d)"
mkdir exposed safe
E=exposed S=safe pass=pass:$PASSPHRASE
legacy="-provider default -provider legacy"

openssl genrsa -out rsa 1024
openssl ecparam -genkey -name prime256v1 -noout -out ec
openssl genpkey -algorithm ed448 -out ed
openssl dsaparam -out dsa-parameters 1024
openssl gendsa -out dsa dsa-parameters
openssl req -x509 -key ec -subj '/CN=PRIVATE KEY escrow' -out certificate

cp rsa $E/pkcs8-pem
openssl genpkey -algorithm x25519 -outform DER -out $E/x25519-der
openssl genpkey -algorithm DH -pkeyopt group:ffdhe2048 -outform DER -out $E/dh-der
openssl rsa -in rsa -traditional -outform DER -out $E/pkcs1-der
openssl dsa -in dsa -outform DER -out $E/dsa-der
openssl dsa -in dsa -out $E/dsa-pem
openssl ec -in ec -no_public -param_enc explicit -outform DER -out $E/ec-der-with-explicit-curve
openssl ecparam -genkey -name secp384r1 -out $E/ecparam-genkey-pem
openssl ecparam -genkey -name secp384r1 -outform DER -out $E/ecparam-genkey-der
openssl dsaparam -outform DER -out $S/dsa-parameters-der 512
openssl ecparam -name prime256v1 -param_enc explicit -outform DER -out $S/ec-parameters-der
openssl rsa -in rsa -RSAPublicKey_out -outform DER -out $S/rsa-public-der
openssl x509 -in certificate -text -out $S/certificate-with-text
openssl x509 -in certificate -outform DER -out $S/certificate-der

openssl pkey -in rsa -text -noout -out $E/rsa-text-dump
openssl pkey -in ed -text -noout -out $E/ed448-text-dump
openssl pkey -in ec -text -aes128 -passout $pass -out $E/encrypted-pem-with-text-dump
openssl pkey -in rsa -text_pub -noout -out $S/public-text-dump
openssl rsa -in rsa -outform MSBLOB -out $E/rsa-msblob
openssl rsa -in rsa -pubout -outform MSBLOB -out $S/public-msblob
openssl rsa -in rsa -outform PVK -pvk-none -out $E/unencrypted-pvk
openssl rsa -in rsa -outform PVK $legacy -passout $pass -out $S/encrypted-pvk

# The same forms twice: under an empty passphrase and under a real one.
forms() {
    openssl pkcs8 -topk8 -in ed -passout $2 -out $1-pkcs8-pem
    openssl pkcs8 -topk8 -in ec -passout $2 -outform DER -out $1-pkcs8-der
    openssl pkcs8 -topk8 -in ec -passout $2 -v1 PBE-MD5-DES $legacy -out $1-pkcs8-with-legacy-cipher
    openssl pkcs12 -export -in certificate -inkey ec -passout $2 -out $1-pkcs12
    openssl pkcs12 -export -in certificate -inkey ec -passout $2 -legacy -out $1-legacy-pkcs12
    openssl pkcs12 -export -in certificate -inkey ec -passout $2 -nomac -out $1-pkcs12-without-mac
}
forms $E/empty-passphrase pass:
forms $S/protected $pass
openssl pkcs12 -export -in certificate -inkey ec -passout $pass -keypbe NONE -out $E/pkcs12-with-password-but-plain-key
openssl pkcs12 -export -in certificate -nokeys -passout pass: -out $S/pkcs12-without-key
openssl rsa -in rsa -traditional -aes128 -passout $pass -out $S/protected-traditional-pem

ssh-keygen -qt ed25519 -N '' -C dev -f ssh
ssh-keygen -qt ecdsa -N "$PASSPHRASE" -a 1 -C none -f ssh-locked
cp ssh $E/openssh
cp ssh-locked $S/protected-openssh
ssh-keygen -ef ssh.pub > $S/ssh-public-rfc4716

export GNUPGHOME=$PWD/gnupg
mkdir -m 700 gnupg
printf 's2k-count 65536\ndisable-scdaemon\n' > gnupg/gpg-agent.conf
trap 'gpgconf --kill gpg-agent' EXIT
gpg() { command gpg -q --batch --pinentry-mode loopback --passphrase "$PASSPHRASE" "$@"; }
key_file() { gpg -K --with-colons $1 | awk -F: '$1 == "grp" { file = $10 } END { print "gnupg/private-keys-v1.d/" file ".key" }'; }
add_subkey() { gpg --quick-add-key "$(gpg -k --with-colons $1 | awk -F: '$1 == "fpr" { print $10; exit }')" cv25519 encr; }

gpg --quick-gen-key locked@example.com ed25519
PASSPHRASE='' gpg --quick-gen-key bare@example.com ed25519
gpg --export-secret-subkeys bare@ > $S/gpg-stub-without-subkeys
gpg --export-secret-keys bare@ > $E/gpg-binary
gpg --export-secret-keys > $E/gpg-export-whose-second-key-is-bare
gpg --export-secret-keys -a --comment backup bare@ > $E/gpg-armored
gpg --export-secret-keys -a locked@ > $S/protected-gpg-armored
gpg --export -a bare@ > $S/gpg-public
cp "$(key_file bare@)" $E/gpg-agent-key-file
cp "$(key_file locked@)" $S/protected-gpg-agent-key-file
cp gnupg/pubring.kbx $S/gpg-keybox

# The primary key gets a passphrase, and its subkey is left with none.
PASSPHRASE='' add_subkey bare@
gpg --export-secret-subkeys bare@ > $E/gpg-stub-with-bare-subkey
subkey=$(key_file bare@)
cp "$subkey" bare-subkey
gpg --passwd bare@
gpg --export-secret-keys bare@ > $S/protected-gpg-with-subkey
cp bare-subkey "$subkey"
gpg --export-secret-keys -a bare@ > $E/protected-gpg-with-bare-subkey

join() { for file; do echo "Private key, see the wiki:"; cat "$file"; done; }
join certificate $S/protected-traditional-pem ec > $E/protected-pem-joined-to-bare-pem
join ssh-locked ssh > $E/protected-openssh-joined-to-bare-openssh
join $S/gpg-public $S/protected-gpg-armored $E/gpg-armored > $E/three-gpg-blocks-of-which-the-last-is-bare
join certificate ssh-locked $S/protected-pkcs8-pem $S/protected-gpg-armored > $S/joined-protected-keys
join ssh.pub ssh | sed 's/$/\r/' > $E/openssh-with-notes-and-crlf
join certificate $E/gpg-armored | sed 's/$/\r/' > $E/gpg-with-notes-and-crlf
join certificate $E/gpg-agent-key-file > $E/certificate-joined-to-gpg-agent-key-file
sed 's/$/\r/' $S/protected-traditional-pem > $S/protected-pem-with-crlf
echo 'Never mail a file that starts with -----BEGIN RSA PRIVATE KEY-----' > $S/note-about-keys
: > $S/empty-file
mkdir result
mv exposed safe result
echo "$PWD/result"
