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
