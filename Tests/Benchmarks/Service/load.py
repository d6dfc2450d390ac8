"""Requests from wrk."""

import json
import subprocess
import tempfile

SCRIPT = """
local requests = {}
function init()
  for _, path in ipairs({%s}) do requests[#requests + 1] = wrk.format("GET", "/api/v1" .. path) end
end
function request() return requests[math.random(#requests)] end
function done(summary, latency)
  local errors = summary.errors
  print(string.format('{"rate": %%f, "refused": %%f, "lost": %%d, "median": %%f, "worst": %%f}',
    summary.requests / summary.duration * 1e6, errors.status / summary.requests,
    errors.connect + errors.read + errors.write + errors.timeout,
    latency:percentile(50) / 1000, latency:percentile(99) / 1000))
end
"""


def load(stack, paths, connections, seconds, token=None, may_refuse=False):
    """Requests a second, the share refused, how many got no answer, and the median and 99th percentile in ms."""
    with tempfile.NamedTemporaryFile("w", suffix=".lua") as script:
        script.write(SCRIPT % ", ".join(map(json.dumps, paths)))
        script.flush()
        headers = ["-H", f"Authorization: Bearer {token}"] if token else []
        command = [
            "wrk",
            "-t1",
            f"-c{connections}",
            f"-d{seconds}",
            "--timeout=30",
            "-s",
            script.name,
            *headers,
            stack.url,
        ]
        result = json.loads(subprocess.check_output(command, text=True).splitlines()[-1])
    assert may_refuse or result["refused"] == result["lost"] == 0, (paths[0], result)
    return result
