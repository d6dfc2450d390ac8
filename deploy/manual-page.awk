# Turns a program's --help into a manual page.
BEGIN { printf ".TH %s 1\n.SH NAME\n%s \\- part of Magpie, a self-hosted price tracker\n", toupper(name), name }
{ gsub(/\\/, "\\e"); gsub(/-/, "\\-") }
/^[Uu]sage: / { print ".SH SYNOPSIS\n.nf"; sub(/^[Uu]sage: /, ""); isSynopsis = 1 }
isSynopsis && /^$/ { print ".fi\n.SH DESCRIPTION"; isSynopsis = 0; next }
/^[A-Z][a-z ]+:$/ { sub(/:$/, ""); print ".SH " toupper($0); next }
/^$/ { print ".PP"; next }
/^  [^ ]/ { sub(/^ +/, ""); print ".TP\n\\fB" $0 "\\fR"; next }
{ sub(/^ +/, ""); print "\\&" $0 }
END { print ".SH SEE ALSO\nThe manual, in share/doc/magpie/docs." }
