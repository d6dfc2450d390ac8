"""Prints a gettext template of the texts and the problems' reasons in the Swift sources.

Fails on a text that is no literal, on arguments that do not match its placeholders, on a reason
with two texts, and on a problem without a reason.

Usage: server_texts.py FOLDER...
"""

import re
import sys
import textwrap
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

HEADER = 'msgid ""\nmsgstr ""\n"Content-Type: text/plain; charset=UTF-8\\n"\n'
PLACEHOLDER = re.compile(r"\{(\w+)\}")
COMMENT_OR_QUOTE = re.compile(r'//[^\n]*|(#*)("""|")|[()]')
UNTRANSLATED_LABELS = ("verbatim:", "writing:", "joining:", "decimal:")
ESCAPES = {"n": "\n", "\n": "", '"': '"', "\\": "\\"}


class Fault(Exception):
    pass


@dataclass(frozen=True)
class Message:
    context: str | None
    english: str
    plural: str | None = None

    @property
    def placeholders(self) -> set[str]:
        return set(PLACEHOLDER.findall(self.english + (self.plural or "")))


@dataclass(frozen=True)
class Code:
    """Swift source, beside a copy of the same length with its strings and comments blanked."""

    text: str
    shape: str

    def part(self, start: int, end: int) -> "Code":
        """Without the space and the comments around it."""
        shape = self.shape[start:end]
        start += len(shape) - len(shape.lstrip())
        end = start + len(shape.strip())
        return Code(self.text[start:end], self.shape[start:end])

    def entries(self, opening: int) -> list["Code"]:
        """What the commas separate within the bracket at this index."""
        entries = []
        depth = 0
        start = opening + 1
        for index in range(opening, len(self.shape)):
            character = self.shape[index]
            depth += (character in "([{") - (character in ")]}")
            if depth == 0 or (depth == 1 and character == ","):
                entries.append(self.part(start, index))
                start = index + 1
            if depth == 0:
                break
        return [entry for entry in entries if entry.text]

    def calls(self, name: str) -> Iterator[tuple[int, list["Code"]]]:
        """The place and the arguments of each call to what the pattern `name` matches."""
        for call in re.finditer(rf"(?:{name})\(", self.shape):
            yield call.start(), self.entries(call.end() - 1)

    def literal(self) -> str:
        if not re.fullmatch(r'"_*"', self.shape) or "\\(" in self.text:
            raise Fault(f"{self.text} is not a plain string literal")
        if self.text.startswith('"""'):
            written = textwrap.dedent(self.text[4:-3] + ".").removesuffix("\n.")
        else:
            written = self.text[1:-1]
        return re.sub(r"\\(.)", unescape, written, flags=re.DOTALL)

    def keys(self) -> set[str]:
        if not self.shape.startswith("["):
            raise Fault(f"{self.text} is not a dictionary literal")
        return {entry.part(0, entry.shape.index(":")).literal() for entry in self.entries(0)}


def unescape(escape: re.Match[str]) -> str:
    if escape[1] not in ESCAPES:
        raise Fault(f"write the character itself in place of {escape[0]}")
    return ESCAPES[escape[1]]


def read(path: Path) -> Code:
    text = path.read_text()
    shape = list(text)
    index = 0
    while found := COMMENT_OR_QUOTE.search(text, index):
        index = found.end()
        if found[2]:
            index = end_of_string(text, found)
            shape[found.start() : index] = '"' + "_" * (index - found.start() - 2) + '"'
        elif found[0].startswith("//"):
            shape[found.start() : index] = " " * len(found[0])
    return Code(text, "".join(shape))


def end_of_string(text: str, opening: re.Match[str]) -> int:
    hashes, quotes = opening.groups()
    escape = "\\" + hashes
    index = opening.end()
    while not text.startswith(quotes + hashes, index):
        if text.startswith(escape + "(", index):
            index = end_of_parentheses(text, index + len(escape))
        elif text.startswith(escape, index):
            index += len(escape) + 1
        elif text[index] == "\n" and quotes == '"':
            # The quote was part of a regular expression.
            return opening.end() + 1
        else:
            index += 1
    return index + len(quotes + hashes)


def end_of_parentheses(text: str, index: int) -> int:
    depth = 0
    while found := COMMENT_OR_QUOTE.search(text, index):
        index = end_of_string(text, found) if found[2] else found.end()
        depth += (found[0] == "(") - (found[0] == ")")
        if depth == 0:
            break
    return index


def localized_text(arguments: list[Code]) -> Message:
    labelled: dict[str, Code] = {}
    names: set[str] = set()
    for argument in arguments[1:]:
        if label := re.match(r"(\w+):", argument.shape):
            labelled[label[1]] = argument.part(label.end(), len(argument.text))
        else:
            names = argument.keys()
    context = labelled["context"].literal() if "context" in labelled else None
    plural = labelled["plural"].literal() if "plural" in labelled else None
    message = Message(context, arguments[0].literal(), plural)
    return checked(message, names | {"count"} if plural else names)


def reason(arguments: list[Code]) -> Message:
    message = Message(f"problem:{arguments[0].literal()}", arguments[1].literal())
    return checked(message, arguments[2].keys() if len(arguments) > 2 else set())


def checked(message: Message, names: set[str]) -> Message:
    if message.placeholders != names:
        raise Fault(f'"{message.english}" is given {sorted(names)}')
    return message


def problems_without_reason(code: Code) -> Iterator[int]:
    """The client's public initialiser and helpers take no reason, so the compiler allows them."""
    for place, arguments in code.calls(r"\bProblem"):
        if arguments[2].shape.startswith('"'):
            yield place
    for place, arguments in code.calls(r"\bProblem\.invalid"):
        if len(arguments) < 3:
            yield place
    for place, arguments in code.calls(r"(\bProblem|\()\.(notFound|unavailable|tooManyRequests)"):
        if arguments[0].shape.startswith('"'):
            yield place


class Template:
    def __init__(self) -> None:
        self.files: dict[Message, set[str]] = {}
        self.reasons: dict[str | None, Message] = {}
        self.faults: list[str] = []

    def collect(self, path: Path) -> None:
        code = read(path)

        def complain(place: int, complaint: object) -> None:
            line = code.text.count("\n", 0, place) + 1
            self.faults.append(f"{path}:{line}: {complaint}")

        for place, arguments in code.calls(r"\bLocalizedText"):
            try:
                if not arguments[0].text.startswith(UNTRANSLATED_LABELS):
                    self.add(localized_text(arguments), path)
            except Fault as fault:
                complain(place, fault)
        for place, arguments in reasons_in(code):
            try:
                self.add_reason(reason(arguments), path)
            except Fault as fault:
                complain(place, fault)
        for place, _ in code.calls(r"\b(title|body|summary):\s*\.init"):
            complain(place, "write LocalizedText(…), so that the text is found")
        if "Shared" not in path.parts:
            for place in problems_without_reason(code):
                complain(place, "this problem has no reason")

    def add(self, message: Message, path: Path) -> None:
        self.files.setdefault(message, set()).add(str(path))

    def add_reason(self, message: Message, path: Path) -> None:
        if self.reasons.setdefault(message.context, message) != message:
            raise Fault(f"{message.context} has another text elsewhere")
        self.add(message, path)

    def __str__(self) -> str:
        entries = [entry(message, files) for message, files in self.files.items()]
        return "\n".join([HEADER, *entries])


def reasons_in(code: Code) -> Iterator[tuple[int, list[Code]]]:
    yield from code.calls(r"\bProblemReason")
    pattern = re.compile(r"^extension ProblemReason \{.*?^\}", re.MULTILINE | re.DOTALL)
    extensions = [range(*found.span()) for found in pattern.finditer(code.shape)]
    for place, arguments in code.calls(r"\bSelf"):
        if any(place in extension for extension in extensions):
            yield place, arguments


def entry(message: Message, files: set[str]) -> str:
    lines = [f"#: {file}" for file in sorted(files)]
    if message.placeholders:
        lines.append("#, python-brace-format")
    if message.context:
        lines.append(f"msgctxt {quoted(message.context)}")
    lines.append(f"msgid {quoted(message.english)}")
    if message.plural:
        lines += [f"msgid_plural {quoted(message.plural)}", 'msgstr[0] ""', 'msgstr[1] ""']
    else:
        lines.append('msgstr ""')
    return "\n".join(lines) + "\n"


def quoted(text: str) -> str:
    escaped = text.replace("\\", "\\\\").replace('"', '\\"').replace("\n", "\\n")
    return f'"{escaped}"'


if __name__ == "__main__":
    template = Template()
    for folder in sys.argv[1:]:
        for source in sorted(Path(folder).rglob("*.swift")):
            template.collect(source)
    if template.faults:
        sys.exit("\n".join(template.faults))
    print(template, end="")
