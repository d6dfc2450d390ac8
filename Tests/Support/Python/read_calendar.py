"""Parses an iCalendar file with the icalendar library, and prints its events."""

import json
import sys

from icalendar import Calendar

calendar = Calendar.from_ical(json.load(sys.stdin)["calendar"])
events = [
    {
        "uid": str(event["UID"]),
        "summary": str(event["SUMMARY"]),
        "url": str(event["URL"]),
        "start": event.start.isoformat(),
        "end": event.end.isoformat(),
    }
    for event in calendar.walk("VEVENT")
]
json.dump(events, sys.stdout)
