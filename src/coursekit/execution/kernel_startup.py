# A MyST-NB page's kernel runs this first, and so tells opened_files.py what the page opens.
# It runs in the page's own namespace, where it must leave no name, not even a docstring.


def _report_opened_files() -> None:
    import json
    import os
    import sys
    from typing import Any

    log = os.open(os.environ["COURSEKIT_OPENED_FILES"], os.O_WRONLY | os.O_APPEND)

    def report(event: str, arguments: tuple[Any, ...]) -> None:
        if event == "open" and not isinstance(arguments[0], int):
            path = os.path.abspath(os.fsdecode(arguments[0]))
            os.write(log, f"{json.dumps([path, arguments[2]])}\n".encode())

    sys.addaudithook(report)


_report_opened_files()
del _report_opened_files
