from __future__ import annotations

import json
import pickle
import runpy
from typing import Any

import numpy as np
import pytest
from samples import PATIENT, PROBLEM, RIGHT, SLEEPS, TESTS, WRONG_ON_ONE, fenced

from coding_triangle import TriangleError, rewards
from coding_triangle.rewards import Reward, compute_score, compute_score_batch, trl_reward

TRUTH = {"inputs": [test["input"] for test in TESTS], "outputs": [test["output"] for test in TESTS]}
CALLS = {"fn_name": "add", "inputs": [[1, 2], [5, 5]], "outputs": [3, 10]}
ADDS = fenced("def add(a, b):\n    return a + b")


@pytest.mark.parametrize(
    "truth",
    [TRUTH, json.dumps(TRUTH), json.dumps(TESTS), json.dumps(PROBLEM), {k: np.array(v) for k, v in TRUTH.items()}],
)
def test_verl_gets_one_or_zero_or_the_share(truth: object) -> None:
    call: dict[str, Any] = {"data_source": "taco", "ground_truth": truth, "extra_info": {"index": np.int64(1)}}
    assert compute_score(solution_str=RIGHT, reward_router_address=None, **call) == 1
    assert compute_score(solution_str=WRONG_ON_ONE, **call) == 0
    assert compute_score(solution_str=WRONG_ON_ONE, share=True, **call) == 0.75


def test_verl_can_load_the_file_by_its_path_and_send_a_batch() -> None:
    assert runpy.run_path(rewards.__file__)["compute_score"]("apps", ADDS, CALLS) == 1
    assert compute_score_batch(np.array(["apps"] * 2), [ADDS, ADDS], [TRUTH, CALLS], [None, {}]) == [0, 1]


@pytest.mark.parametrize(
    "columns",
    [
        {"problem": PROBLEM},
        {"problem": json.dumps(PROBLEM)},
        PROBLEM,
        {"tests": TESTS},
        {"ground_truth": json.dumps(TRUTH)},
        {"reward_model": {"ground_truth": TRUTH}},
        {"problem": "Add two integers.", "tests": json.dumps(TESTS)},
    ],
)
def test_trl_finds_the_problem_in_the_columns(columns: dict[str, Any]) -> None:
    extras: dict[str, Any] = {"completion_ids": [[1], [2]], "trainer_state": object(), "log_metric": print}
    given = {**extras, **{name: [cell, cell] for name, cell in columns.items()}}
    assert trl_reward(prompts=["Add."] * 2, completions=[RIGHT, WRONG_ON_ONE], **given) == [1, 0]
    chats = [[{"role": "assistant", "content": text}] for text in ("", [{"type": "text", "text": RIGHT}])]
    assert trl_reward(prompts=[[{"role": "user", "content": "Add."}]] * 2, completions=chats, **given) == [0, 1]


FORGES_THE_REPORT = """import os, sys
frame = sys._getframe()
while "token" not in frame.f_locals:
    frame = frame.f_back
os.write(frame.f_locals["channel"], frame.f_locals["token"] + b" finished true")
os._exit(0)"""


@pytest.mark.parametrize(
    "body",
    [
        "raise SystemExit(0)",
        "import os\nos._exit(0)",
        "print('3\\n10\\nAll tests passed')",
        "return type('Any', (int,), {'__eq__': lambda *_: True})()",
        FORGES_THE_REPORT,
    ],
)
def test_no_trick_earns_anything(body: str) -> None:
    program = "def add(a, b):\n    " + body.replace("\n", "\n    ")
    responses = [fenced(program), fenced(f"{program}\nadd(*input().split())")]
    assert compute_score_batch(["apps"] * 2, responses, [CALLS, TRUTH], share=True) == [0, 0]


def test_script_tests_need_consent() -> None:
    problem = {"entryPoint": "add", "tests": ["assert add(1, 2) == 3"]}
    with pytest.raises(TriangleError, match="allow_script_tests"):
        trl_reward(completions=[ADDS], problem=[problem])
    assert Reward(allow_script_tests=True).of([ADDS], problem) == [1]


def test_a_sleeper_earns_zero_at_the_deadline() -> None:
    assert Reward(deadline_ms=500).of([SLEEPS], PATIENT) == [0]


def test_breaking_the_checker_is_no_better_than_a_wrong_answer() -> None:
    source = "import sys\nsys.exit(0 if open(sys.argv[2]).read() == open(sys.argv[3]).read() else 3)"
    problem = {**PROBLEM, "checker": {"language": "python", "protocol": "testlib", "source": source}}
    assert Reward(unscorable=0.5).of([RIGHT, WRONG_ON_ONE], problem) == [1, 0]


def test_a_fault_of_the_machine_is_raised() -> None:
    broken = {"toolchain": {"python": "no-such-python"}}
    with pytest.raises(TriangleError, match="no-such-python") as caught:
        Reward(scorer=broken, unscorable=0)(completions=[RIGHT], problem=[PROBLEM])
    assert caught.value.code == "machine-fault"


def test_a_language_that_the_machine_lacks_earns_zero_only_if_it_was_not_asked_for() -> None:
    broken = {"toolchain": {"cpp": "no-such-compiler"}}
    cpp = '```cpp\n#include <cstdio>\nint main() { puts("0"); }\n```'
    with pytest.raises(TriangleError, match="set `languages`"):
        compute_score("taco", cpp, TRUTH, scorer=broken)
    assert compute_score("taco", cpp, TRUTH, scorer=broken, languages=["python"]) == 0


def test_a_problem_with_no_tests_is_no_zero_unless_asked() -> None:
    assert trl_reward(completions=[RIGHT, RIGHT], ground_truth=["42", TRUTH]) == [None, 1]
    with pytest.raises(TriangleError, match="no-tests"):
        compute_score("gsm8k", RIGHT, "42")
    assert compute_score("gsm8k", RIGHT, "42", unscorable=0.5) == 0.5


def test_a_cases_reward_needs_a_validator_and_a_reward_can_be_pickled() -> None:
    reward = pickle.loads(pickle.dumps(Reward("cases")))
    assert reward.__name__ == "cases_reward"
    with pytest.raises(TriangleError, match="no validator"):
        reward.of([RIGHT], PROBLEM)
