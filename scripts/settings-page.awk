# Turns the settings in the programs' --help into the manual's page.
BEGIN {
  print "# Settings\n"
  print "Settings are environment variables; the Debian package reads them from `/etc/magpie/magpie.env`. A wrong value stops"
  print "the program with a message, and `magpie doctor` finds misspelt names. Where a name ends in `[_FILE]`, that form names a"
  print "file that holds the secret. Lengths of time are seconds, or a number followed by `m`, `h` or `d`.\n"
  print "`make docs` writes this page from each program's `--help`.\n"
  print "| Setting | Meaning | Default |\n|---|---|---|"
}
/^  MAGPIE_/ { name = $1; next }
name != "" && !seen[name]++ {
  sub(/^ +/, ""); sub(/\)$/, ""); sub(/ \(default: /, " | ")
  print "| `" name "` | " $0 " |"
}
{ name = "" }
