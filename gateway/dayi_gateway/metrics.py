"""What Prometheus reads of the gateway."""

from typing import get_args

from prometheus_client import Counter, Gauge, Histogram

from dayi_gateway.messages import Kind
from dayi_runtime import limits

_seconds = Histogram("dayi_reply_seconds", "Time from a question to its reply", ["kind"], buckets=limits.TIMING_BUCKETS)

reply_seconds = {kind: _seconds.labels(kind) for kind in get_args(Kind)}
failed_stages = Counter("dayi_failed_stages", "Times that a reply was made without a service", ["service"])
refused = Counter("dayi_refused_questions", "Questions that were refused for want of capacity")
sockets = Gauge("dayi_open_sockets", "WebSockets that are open")
