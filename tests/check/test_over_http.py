import numpy as np
import pytest

from tests.check.students import Student
from tests.oracles import FIRST_TRAP, RAVINE, exact_error

TRAP = {"problem": FIRST_TRAP, "start": [1.2, -2.3], "optimizer": {"learning_rate": 1}}
PATH = [[1.25, -2.5], [1.125, -2e-05], [10.5, 3.0]]


def test_a_check_names_the_step_and_the_cause(post):
    right, wrong = (
        Student(FIRST_TRAP, m).path([1.2, -2.3], 1, 50).tolist() for m in (None, "sign")
    )
    passed = {"ok": True, "step": None, "cause": None}
    assert passed.items() <= post("check", experiment=TRAP, path=right).items()
    assert post("check", experiment=TRAP, path=right[::5], step=list(range(0, 51, 5)))["ok"]
    assert post("check", experiment=TRAP | {"record_every": 5}, path=right[::5])["ok"]
    failed = {"ok": False, "step": 1, "cause": "sign"}
    assert failed.items() <= post("check", experiment=TRAP, path=wrong).items()


@pytest.mark.parametrize(
    ("body", "place", "words"),
    [
        ({"path": [[1, 2], [3]]}, ["path", 1], "row 1 has 1"),
        ({"path": []}, ["path"], "empty"),
        ({"path": [[1, 2], [3, None]]}, ["path", 1, 1], "number"),
        ({"path": PATH, "step": [0, 1]}, ["step"], "3, not 2"),
        ({"path": PATH, "step": [0, 1, 10**400]}, ["step"], "too large"),
        ({"path": PATH, "step": [0, 1, 10**12]}, ["path"], "the limit"),
    ],
)
def test_a_bad_path_is_refused_by_its_place(client, body, place, words):
    reply = client.post("/api/check", json={"experiment": TRAP} | body)
    (fault,) = reply.json()["detail"]
    assert (reply.status_code, fault["loc"]) == (422, ["body", *place])
    assert words in fault["msg"]


def test_a_path_is_given_its_errors(post):
    expected = [float(exact_error(FIRST_TRAP, *w)) for w in PATH]
    assert post("path-losses", problem=FIRST_TRAP, path=PATH)["loss"] == pytest.approx(expected)
    assert post("path-losses", problem=RAVINE, path=[[1e300, 0]])["loss"][0] > 1e308


def read(client, text, weights=2):
    return client.post("/api/paths", params={"weights": weights}, content=text).json()


@pytest.mark.parametrize(
    "text",
    [
        "w1,w2\n1.25,-2.5\n1.125,-2e-05\n10.5,3",
        "1.25\t-2.5\r\n1.125\t-2e-05\r\n10.5\t3\r\n",
        "1,25;-2,5\n1,125;-0,00002\n10,5;3\n",
        ",0,1\n0,1.25,-2.5\n1,1.125,-2e-05\n2,10.5,3.0\n",
        "Epoch,a,b,Error\n0,1.25,-2.5,9\n1,1.125,-2e-05,8\n2,10.5,3.0,7\n",
        "0,1.25,-2.5\n1,1.125,-2e-05\n2,10.5,3\n",
        "0.0e+00 1.25 -2.5\n1.0e+00 1.125 -2e-05\n2.0e+00 10.5 3\n",
        "k,a,b,loss\n0,1.25,-2.5,9\n1,1.125,-2e-05,8\n2,10.5,3.0,7\n",
        "epoch,loss,a,b\n0,9,1.25,-2.5\n1,8,1.125,-2e-05\n2,7,10.5,3.0\n",
        "step,a,b,loss,lr\n0,1.25,-2.5,9,1\n1,1.125,-2e-05,8,1\n2,10.5,3.0,7,1\n",
        "secs,iter,w,b,note\n.1,0,1.25,-2.5,ok\n.3,1,1.125,-2e-05,\n.4,2,10.5,3.0,up\n",
        "w[0],w[1],dw[0],dw[1]\n1.25,-2.5,1,1\n1.125,-2e-05,1,1\n10.5,3.0,1,1\n",
        "\n".join(f"{n} {row}" for n, row in enumerate(np.array(PATH))),
        "\r\n".join(f"{n}: {row!r}" for n, row in enumerate(np.array(PATH))),
        str(list(enumerate(PATH))),
        "b,w\n-2.5,1.25\n-2e-05,1.125\n3,10.5",
        "W2,W1,step\n-2.5,1.25,0\n-2e-05,1.125,1\n3,10.5,2",
        str(PATH),
        str(np.array(PATH)),
        repr(np.array(PATH, np.float32)),
        str(list(np.array(PATH))),
        str([tuple(row) for row in np.array(PATH)]),
        "\n".join(map(str, np.array(PATH))),
        "\r\n".join(map(str, PATH)),
        "\n".join(str(tuple(row)) for row in np.array(PATH)),
        f"\ufeffpath = {PATH}",
        str(list(np.array(PATH)[:, :, None])),
        str([(np.array([w]), b) for w, b in PATH]),
        "\n".join(f"tensor({row}, device='cuda:0', grad_fn=<SubBackward0>)" for row in PATH),
    ],
)
def test_a_path_is_read_as_people_save_and_print_it(client, text):
    assert read(client, text) == {"paths": [{"name": None, "step": [0, 1, 2], "weights": PATH}]}


@pytest.mark.parametrize(
    "changes",
    [
        {},
        {"record_every": 7, "problem": FIRST_TRAP | {"bias": True, "holdout": 0.4}, "start": None},
        {"problem": FIRST_TRAP | {"names": ["step", "loss"]}},
        {"problem": FIRST_TRAP | {"names": ["=a;b", "run"]}},
        {"problem": FIRST_TRAP | {"held": [None, 0]}},
        {"problem": FIRST_TRAP | {"inputs": [[n] for n in range(5)]}, "start": [1]},
        {"problem": RAVINE},
    ],
)
def test_our_steps_csv_comes_back_whole(client, post, changes):
    run = post("train", **TRAP | changes)
    text = client.post("/api/train", json=TRAP | changes, headers={"Accept": "text/csv"}).content
    (path,) = read(client, text, len(run["weights"][0]))["paths"]
    assert (path["step"], path["weights"]) == (run["step"], run["weights"])


@pytest.mark.parametrize(
    ("text", "width", "weights"),
    [
        ("[[1.5, 2]]", 2, [[1.5, 2]]),
        ("w(0),w(1)\n1.5,2\n3.5,4\n", 2, [[1.5, 2], [3.5, 4]]),
        ("(1.5)\t(2)\n(3.5)\t(4)\n", 2, [[-1.5, -2], [-3.5, -4]]),
        ("[1.5, 2.5, 4]", 1, [[1.5], [2.5], [4]]),
        ("[(array([1.5, 2.]), 3), (array([4., 5.]), 6)]", 3, [[1.5, 2, 3], [4, 5, 6]]),
        ("1.5,2\n1e200,-1e200\n-inf,inf\nnan,nan\n", 2, [[1.5, 2], [1e200, -1e200]]),
        ("[[1.5, 2], [1e200, 3], [inf, 4], [nan, nan]]", 2, [[1.5, 2], [1e200, 3]]),
    ],
)
def test_a_path_may_be_short_narrow_nested_or_end_by_overflowing(client, text, width, weights):
    assert read(client, text, width)["paths"][0]["weights"] == weights


@pytest.mark.parametrize("step", [[0, 10, 20, 25], [1, 2, 3, 4], [50, 100, 150, 200]])
def test_a_first_column_that_counts_numbers_the_steps(client, step):
    (path,) = read(client, "".join(f"{n}\t1.5\t{n}.25\n" for n in step))["paths"]
    assert (path["step"], path["weights"]) == (step, [[1.5, n + 0.25] for n in step])


def test_a_race_comes_back_as_its_runs(client):
    text = 'step,w1,w2,loss,run\n0,1,2,9,"Adam"\n1,3,4,8,"Adam"\n0,1,2,9,"Descent, pinned"\n'
    assert read(client, text)["paths"] == [
        {"name": "Adam", "step": [0, 1], "weights": [[1, 2], [3, 4]]},
        {"name": "Descent, pinned", "step": [0], "weights": [[1, 2]]},
    ]


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("a,b,c\n1.5,2,3\n4,5,6\n", "has 2 weights; the table has 3"),
        ("0,1.5,2,9\n1,2.5,3,8\n", "the table has 3: “x2”, “x3” and “y”. Head the weights"),
        ("0,1.5,2\n3,2.5,3\n4,2.5,3\n9,1.5,1\n", "has 2 weights; the table has 3"),
        ("w1,w2,b,lr\n1.5,2,3,1\n4,5,6,1\n", "has 2 weights; the table has 4"),
        ("w1,w2,b\n0,2,3\n1,5,6\n2,5,7\n", "has 2 weights; the table has 3"),
        ("step,w1,loss\n0,2,3\n1,5,6\n", "has 2 weights; the table has 1"),
        ("loss,w\n0.5,2.5\n0.25,3.5\n", "'loss' looks like the error"),
        ("w,Error\n0.5,2.5\n0.25,3.5\n", "'Error' looks like the error"),
        ("a,b\n1.5,2\n3.5,\n4,5\n", "line 3: a weight is missing"),
        ("a,b\n1.5,2\n3.5,x7\n4,5\n", "line 3"),
        ("step,a,b\n0,1,2\n2,1,2\n1,1,2\n", "line 4: its step"),
        (str(np.zeros((2000, 2))), "tolist()"),
        ("[[1, 2], [3], [4, 5]]", "row 2 has 1 number, and this experiment has 2"),
        ("[[1, 2], [3, 4], [5, 6.2", "brackets do not pair up"),
        ("a,b\n1.5,2\ninf,3\n4,5\n", "line 3: a weight is missing, or not finite"),
    ],
    ids=range(15),
)
def test_a_bad_table_is_refused_by_its_line(client, text, words):
    assert words in read(client, text)["detail"][0]["msg"]
