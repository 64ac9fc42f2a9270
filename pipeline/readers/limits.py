"""The sizes past which input is refused. docs/inputs.md states them."""

MB = 1 << 20

ARTICLE_CHARS = 500_000
LINE_CHARS = 16 * MB  # one line or row of a streamed file; such files have no limit of their own
FILE_BYTES = 256 * MB  # a file that must be held whole
PAGE_BYTES = 16 * MB  # one saved web page
PAGE_ELEMENTS = 50_000
WIKI_UNCLOSED = 100  # brackets or tags; each makes the parser read to the end of the page
PDF_PAGES = 5_000
SHEET_CELLS = 20_000_000
FAULTS_IN_A_ROW = 10_000  # after which a file is taken not to be what its name says

NESTING = 5  # layers of compression and archives; .tar.gz is two
EXPANSION = 200  # bytes unpacked for each byte on disk
FREE_EXPANSION = 16 * MB  # what any file may unpack to, however small it is
