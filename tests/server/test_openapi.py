"""Schemathesis sends what the document allows, and what it does not, to every operation."""

from contextlib import closing

import pytest
import requests
import schemathesis
from hypothesis import HealthCheck, Phase, given, settings
from hypothesis import strategies as st
from schemathesis import GenerationMode
from schemathesis.specs.openapi.checks import positive_data_acceptance

from bootstrap.server.routes import all_endpoints
from tests.stored import drifted_run

# No schema can say that a seed is a verb, or a file a saved run, so valid requests may be refused.
NOT_CHECKED = [positive_data_acceptance]
QUICK = settings(max_examples=12, phases=[Phase.generate], suppress_health_check=list(HealthCheck))


def keep_on_loopback(case, url):
    if isinstance(case.body, dict) and isinstance(urls := case.body.get("urls"), list):
        case.body["urls"] = [f"{url}/healthz" if isinstance(item, str) else item for item in urls]


def fuzz(operation, url, run, session):
    @QUICK
    @given(st.one_of(*(operation.as_strategy(mode) for mode in GenerationMode)), st.integers(0, 3))
    def check(case, known):
        if known and "id" in case.path_parameters:
            case.path_parameters["id"] = run
        keep_on_loopback(case, url)
        case.call_and_validate(session=session, excluded_checks=NOT_CHECKED, timeout=120)

    check()


@pytest.mark.filterwarnings("ignore::hypothesis.errors.HypothesisWarning")
def test_every_operation_keeps_to_the_document(own_service, tmp_path, subtests):
    url, _ = own_service(verifier="none")
    schema = schemathesis.openapi.from_url(f"{url}/openapi.json")
    schema.validate()
    operations = [result.ok() for result in schema.get_all_operations()]
    labels = {f"{endpoint.method} {endpoint.path}" for endpoint in all_endpoints()}
    assert labels - {operation.label for operation in operations} <= {"GET /openapi.json"}
    with closing(requests.Session()) as session:
        for operation in operations:
            with subtests.test(operation.label):
                fuzz(operation, url, drifted_run(home=tmp_path), session)
