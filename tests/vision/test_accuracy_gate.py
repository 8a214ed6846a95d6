from tests.benchmarks.left_out import left_out
from tests.benchmarks.reader import Mark, shortfalls

GOOD = [
    Mark(f"{kind}{n}", "a", kind, [1, 2], [2, 1], True)
    for kind in ("overhead", "oblique")
    for n in range(200)
]


def test_right_readings_pass():
    assert shortfalls(GOOD) == []


def test_one_reading_that_is_sure_but_wrong_fails():
    (found,) = shortfalls([*GOOD, Mark("x.jpg", "a", "overhead", [6], [4], True)])
    assert "x.jpg" in found


def test_being_sure_of_a_cocked_die_fails_even_with_the_right_faces():
    assert len(shortfalls([*GOOD, Mark("x.jpg", "a", "invalid", [6], [6], True)])) == 1


def test_a_small_source_counts_as_much_as_a_large_one():
    assert (
        "overhead exact is 50.0%" in shortfalls([*GOOD, Mark("x.jpg", "b", "overhead", [6], [4], False)])[0]
    )


def test_no_photos_is_no_pass():
    assert len(shortfalls([])) == 2


def test_a_source_is_judged_by_the_mistakes_of_the_others_and_not_by_its_own():
    marks = [
        Mark("1", "a", "overhead", [6], [4], confidence=0.9),
        Mark("2", "b", "overhead", [6], [6], confidence=0.8),
        Mark("3", "b", "overhead", [6], [6], confidence=0.95),
    ]
    assert [it.sure for it in left_out(marks)] == [True, False, True]
