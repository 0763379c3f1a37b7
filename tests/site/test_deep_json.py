"""In a browser, a parser that recurses too deeply kills Python, and with it every game."""

from tests.support.pocket import in_worker

REFUSE = """
from spit.archive.replay import replay
from spit.protocol import Problem, parsing

codes = []
for read in (replay, parsing.parse_message, parsing.parse_opened_file, parsing.parse_new_table):
    try:
        read(given[0])
    except Problem as problem:
        codes.append(problem.code)
codes + [str(parsing.move_id_in(given[0]))]
"""


def test_deep_nesting_is_refused_in_a_record_a_message_and_a_body(server, visit):
    ada = visit(f"{server.url}/replay")
    for nest in (b"[", b'{"":'):
        codes = in_worker(ada.page, REFUSE, b'{"rules": {"a": ' + nest * 20_000)
        assert codes == ["record_too_deep", "bad_message", "bad_request", "bad_request", "None"]
