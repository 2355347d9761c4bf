import json
import logging

from dayi_runtime.logs import JsonFormatter


def test_an_exception_is_logged_by_its_type_and_place_and_not_by_its_words(caplog):
    try:
        int("my card is 4111")
    except ValueError:
        logging.getLogger("dayi").exception("It failed.\nfuture: <Task exception=ValueError('my card is 4111')>")
    line = JsonFormatter("matcher").format(caplog.records[0])
    assert "my card" not in line
    expected = {"level": "error", "service": "matcher", "message": "It failed.", "error": "ValueError"}
    assert expected.items() <= json.loads(line).items() and "test_logs.py:" in line
