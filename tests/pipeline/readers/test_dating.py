import pytest


def column(*dates):
    return "date,text\n" + "".join(f"{date},The mayor resigned.\n" for date in dates)


@pytest.mark.parametrize(("last", "first_day"), [("25/04/2020", "2020-04-03"), ("04/25/2020", "2020-03-04")])
def test_a_later_row_settles_the_order(read, last, first_day):
    days = [article.date for article in read("a.csv", column("03/04/2020", "2021-01-02", last))]
    assert days == [first_day, "2021-01-02", "2020-04-25"]


def test_an_ambiguity_is_named_with_its_option(read):
    skipped, same_either_way = read("a.csv", column("03/04/2020", "05/05/2020"))
    assert skipped.where == "line 2"
    assert "--date-order dmy for 2020-04-03" in skipped.reason
    assert same_either_way.date == "2020-05-05"
    assert read("a.csv", column("03/04/2020"), date_order="mdy")[0].date == "2020-03-04"


def test_a_column_in_both_orders_settles_nothing(read):
    assert "both orders" in read("a.csv", column("03/04/2020", "25/04/2020", "04/25/2020"))[0].reason


def test_a_bad_date_costs_one_row(read):
    bad, good = read("a.csv", column("soon", "2020-03-04"))
    assert "'soon' is not a date" in bad.reason
    assert good.date == "2020-03-04"


def test_a_time_in_utc_takes_the_local_day_where_that_is_known(read):
    assert read("a.csv", column("2020-03-05T02:00:00Z"))[0].date == "2020-03-05"
    dates = column("2020-03-05T02:00:00Z", "2020-03-05T00:00:00Z", "2020-03-05T02:00:00+09:00")
    assert [a.date for a in read("a.csv", dates, timezone="America/New_York")] == ["2020-03-04", *["2020-03-05"] * 2]
    addressed = "date,url,text\n2020-03-05T02:00:00Z,https://post.example/2020/03/04/mayor,The mayor resigned.\n"
    assert read("a.csv", addressed)[0].date == "2020-03-04"
