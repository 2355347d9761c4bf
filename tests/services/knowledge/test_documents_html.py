import pytest

from services.knowledge.document_fixtures import read, texts


def test_the_site_around_the_article_is_left_out():
    layout = read(
        "a.html",
        """<title>Shop | Help</title><link rel="canonical" href="https://example.com/help"><style>p {}</style>
        <header>Sign in</header><nav>Home</nav><h1>Help</h1><!-- draft --><script>a()</script>
        <h2 id="returns">Returns<a class="headerlink">¶</a></h2><p>Within <b>30</b>
        days.<span hidden>60</span><s>90</s><p style="display: none">Never</p>
        <section id="hours"><h2>Hours</h2><details><summary>When?</summary>At 9</details></section>
        <footer>Copyright</footer>""",
    )
    assert (layout.title, layout.url) == ("Help", "https://example.com/help")
    assert [(each.section, each.anchor, each.text) for each in layout.passages] == [
        (["Returns"], "returns", "Within 30 days."),
        (["Hours"], "hours", "When?\nAt 9"),
    ]
    assert layout.text == "Help\nReturns\nWithin 30 days.\nHours\nWhen?\nAt 9"


@pytest.mark.parametrize(
    ("source", "plain"),
    [
        ("<p>Menu<main hidden>Old</main><main><header>New</header></main>", "New"),
        ("<ol start=3><li>a<ul><li>b</ul><li><p>c<p>d</ol>", "3. a\n- b\n4. c\nd"),
        ("<dl><dt>Fee<dd>$5</dl>a<br>10<sup>2</sup>", "Fee\n$5\na\n10^2"),
        ("<pre>\nif a:\n  <b>b</b>\n</pre>", "if a:\n  b"),
        ("<table><tr><th>Weight<td>2 kg<tr><th>Colour:<td>red</table>", "Weight: 2 kg\nColour: red"),
        ("<table><tr><td>a<td>b<td>c<tr><td>d<td>e<td>f</table>", "a; b; c\nd; e; f"),
        ("<table><tr><td>Model<td>Size<td>Fee<tr><td>X<td>big<td>$5</table>", "Model: X; Size: big; Fee: $5"),
        (
            "<table><tr><th rowspan=2>Model<th colspan=2>Price<tr><th>US<th>EU"
            "<tr><td rowspan=2>X<td>1<td>2<tr><td colspan=2>free<tr><td colspan=3>Tax is extra</table>",
            "Model: X; Price US: 1; Price EU: 2\nModel: X; Price US / Price EU: free\nTax is extra",
        ),
        ("<table><tr><td><p>a<p>b</table>", "a\nb"),
    ],
)
def test_structure_stays_readable(source, plain):
    assert texts(read("a.html", source)) == [plain]


def test_a_declared_charset_is_honoured():
    layout = read("a.html", '<meta charset="big5"><title>說明</title><p>退貨'.encode("big5"))
    assert (layout.title, texts(layout)) == ("說明", ["退貨"])
