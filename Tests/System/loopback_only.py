"""A Schemathesis hook: whatever address a generated request holds, it leads to the test's own loopback shop."""

import os
import re

import schemathesis


def redirected(value):
    if isinstance(value, dict):
        return {name: redirected(member) for name, member in value.items()}
    if isinstance(value, list):
        return [redirected(element) for element in value]
    return os.environ["SHOP_URL"] if isinstance(value, str) and re.search("https?:", value, re.I) else value


@schemathesis.hook
def before_call(context, case, kwargs):
    case.body = redirected(case.body)
