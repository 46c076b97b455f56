"""In a session of our own, a job has no fixtures to set up or tear down, so it gets one report, not three."""

import pytest


def pytest_runtest_protocol(item: pytest.Item) -> bool:
    call = pytest.CallInfo.from_call(item.runtest, "call", reraise=KeyboardInterrupt)
    item.ihook.pytest_runtest_logreport(report=item.ihook.pytest_runtest_makereport(item=item, call=call))
    return True
