# Turns the settings in the programs' --help into a commented settings file.
BEGIN { print "# Magpie's settings. After a change: systemctl restart magpie-server magpie-gateway" }
/^  MAGPIE_/ { name = $1; isSecret = sub(/\[_FILE\]/, "", name); next }
name != "" && !seen[name]++ {
  sub(/^ +/, "")
  print "\n# " $0 (isSecret ? "\n# " name "_FILE names a file that holds it." : "") "\n#" name "="
}
{ name = "" }
