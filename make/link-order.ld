/* Small helpers without a name cannot be listed in link-order.txt, and many of them run at each start. */
SECTIONS { .text.unnamed : { *(.text..L*) } } INSERT BEFORE .text;
