"""Checks a webhook's signature with the Standard Webhooks library, and prints its data."""

import json
import sys

from standardwebhooks import Webhook

request = json.load(sys.stdin)
event = Webhook(request["secret"]).verify(request["body"], request)
json.dump({**event["data"], "type": event["type"]}, sys.stdout)
