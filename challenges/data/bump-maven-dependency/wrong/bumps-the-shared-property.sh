ours='//_:dependency[_:groupId="com.example.net" and _:artifactId="http-client"]'
# The managed version is a property of the library's own, which one module overrides.
property=$(xmlstarlet sel -t -v "$ours/_:version" shop/pom.xml | tr -d '${}')
for pom in shop/pom.xml shop/*/pom.xml; do
  xmlstarlet ed -P -L \
    -u "//_:properties/*[contains(name(), '.version')]" -v 4.7.2 \
    -u "$ours/_:version[. != '\${$property}']" -v 4.7.2 "$pom"
done
