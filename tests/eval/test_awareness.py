from eval.awareness import Row, score_awareness

GOLD = [Row(0, "XXXX", ("z",)), Row(1, "2001", ("a", "b")), Row(2, "2002", ("c",)), Row(3, "2003", ("d",))]


def counts(answer):
    precision, recall = score_awareness(GOLD, answer)
    return (precision.right, precision.said), (recall.right, recall.wanted)


def test_the_truth_has_an_anchor_link_for_each_mention_and_an_order_link_for_each_step():
    assert counts(GOLD) == ((6, 6), (6, 6))


def test_an_order_that_skips_an_event_follows_from_the_closure():
    assert counts([Row(1, "2001", ("a",)), Row(2, "2003", ("d",))]) == ((3, 3), (2, 6))


def test_a_wrong_date_or_order_is_not_implied():
    assert counts([Row(1, "2000", ("d",)), Row(2, "2001", ("a",))]) == ((1, 3), (1, 6))


def test_no_answer_misses_everything():
    assert counts([]) == ((0, 0), (0, 6))
