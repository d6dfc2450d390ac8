#!/bin/sh
# Builds the fuzzer into the given folder. SwiftPM cannot link libFuzzer's main, so the modules are compiled here.
set -eu
out=$1
mkdir -p "$out"
flags="-swift-version 6 -package-name magpie -O -wmo -g -parse-as-library -sanitize=fuzzer,address -I $out -I Sources/Shared/C/CXML2 -I Sources/Shared/C/CPSL"
for include in $(pkg-config --cflags libxml-2.0); do flags="$flags -Xcc $include"; done

decoding=Sources/Shared/C/CTextDecoding
echo "module CTextDecoding { header \"$PWD/$decoding/include/text_decoding.h\" }" >"$out/module.modulemap"
clang -O -g -fsanitize=address -I "$decoding/include" -c -o "$out/decoding.o" "$decoding/text_decoding.c"

for folder in Shared/Money Shared/ShopLink Shared/ScraperContract Shared/Markup Scraper/Extraction; do
  module=${folder#*/}
  # shellcheck disable=SC2046,SC2086 # the lists are meant to split
  swiftc $flags -module-name "$module" -emit-module -emit-module-path "$out/$module.swiftmodule" \
    -c -o "$out/$module.o" $(find "Sources/$folder" -name '*.swift')
done
# shellcheck disable=SC2086
swiftc $flags -use-ld=lld Tests/Fuzz/FuzzTarget.swift "$out"/*.o -licuuc -luchardet -o "$out/fuzzer"
