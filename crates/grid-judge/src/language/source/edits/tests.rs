use rstest::rstest;

use super::*;

fn all(source: &str, syntax: Syntax) -> Vec<String> {
    edits(source, syntax).iter().map(|edit| edit.apply(source)).collect()
}

#[rstest]
#[case::operator(Syntax::C, "if (a < k) f();", "if (a <= k) f();")]
#[case::size(Syntax::C, "bool seen[200][200][30];", "bool seen[200][200][31];")]
#[case::sign(Syntax::C, "int d[] = {1, 2, 2};", "int d[] = {1, -2, 2};")]
#[case::infinity(Syntax::Python, "INF = 201\n", "INF = 1000000000\n")]
#[case::doubled(Syntax::Python, "for d in range(4):\n", "for d in range(8):\n")]
#[case::one_more(Syntax::Java, "a = new int[k];", "a = new int[k + 1];")]
#[case::one_less(Syntax::Python, "print(d - 1)\n", "print(d)\n")]
#[case::like_named(Syntax::C, "int nx, ny; f(nx, nx);", "int nx, ny; f(nx, ny);")]
#[case::swapped_on_a_line(Syntax::Python, "h, w = read()\n", "w, h = read()\n")]
#[case::swapped_in_one_bracket(Syntax::C, "a[x][y] = b[y][x];", "a[x][y] = b[x][y];")]
#[case::wider(Syntax::Java, "int[][] d;\nd = new int[n][m];", "long[][] d;\nd = new long[n][m];")]
#[case::keyword(Syntax::JavaScript, "if (a) break;", "if (a) continue;")]
#[case::statement(Syntax::C, "a(); puts(\"x\"); b();", "a();  b();")]
#[case::only_statement(Syntax::Python, "if a:\n    print(a)\n", "if a:\n    pass\n")]
#[case::condition(Syntax::C, "if (a && b[i] || c) f();", "if (a || c) f();")]
#[case::indentation(Syntax::Python, "for a in b:\n  f()\n  g()\n", "for a in b:\n  f()\ng()\n")]
#[case::aliased_rows(
    Syntax::Python,
    "a = [[0]] * n\nb = [[1]] * n\n",
    "a = [[0] for _ in range(n)]\nb = [[1] for _ in range(n)]\n"
)]
#[case::written_twice(
    Syntax::Python,
    "if 0 < nx: f()\nif 0 < nx: g()\n",
    "if 0 <= nx: f()\nif 0 <= nx: g()\n"
)]
fn each_kind_of_mistake_has_its_repair(
    #[case] syntax: Syntax,
    #[case] mistake: &str,
    #[case] repair: &str,
) {
    assert!(all(mistake, syntax).iter().any(|edited| edited == repair));
}

#[rstest]
#[case("[[0] * m] * (n + 1)", "[[0] * m for _ in range(n + 1)]")]
#[case("[[[0]*3]*w]*h", "[[[0]*3 for _ in range(w)] for _ in range(h)]")]
#[case("[[[0]*3]*w for _ in a]", "[[[0]*3 for _ in range(w)] for _ in a]")]
#[case("[set()] * len(a[0]) + b", "[set() for _ in range(len(a[0]))] + b")]
#[case("[[0 for _ in a]] * 5", "[[0 for _ in a] for _ in range(5)]")]
fn a_repeated_row_is_made_anew(#[case] repeated: &str, #[case] separate: &str) {
    let source = format!("t = {repeated}\n(x, y) = 1, 2\n");
    let edited = Edit::joined(&separate_rows(&source, Syntax::Python)).apply(&source);
    assert_eq!(edited, format!("t = {separate}\n(x, y) = 1, 2\n"));
}

#[rstest]
fn other_products_are_no_repeated_rows(
    #[values("[0] * n", "a[[0][0]] * n", "[[0], [1]] * n", "[[0] for _ in a] * n", "[[]] * 2**n")]
    product: &str,
) {
    assert!(separate_rows(&format!("t = {product}\n"), Syntax::Python).is_empty());
}

#[test]
fn strings_comments_and_line_numbers_stay() {
    let source = "#include <a1>\nint a = 1 + b; // c < 2\nif (a < 3 && f(\"x < 4\", a)) {\n}\n";
    let edited = all(source, Syntax::C);
    assert!(edited.len() > 20);
    for text in edited {
        assert!(text.starts_with("#include <a1>\n") && text.contains("// c < 2\n"), "{text}");
        assert!(!text.contains('"') || text.contains("\"x < 4\""), "{text}");
        assert_eq!(text.lines().count(), 4);
    }
}

#[rstest]
fn no_text_makes_it_panic(
    #[values(Syntax::C, Syntax::Java, Syntax::JavaScript, Syntax::Python)] syntax: Syntax,
) {
    let pieces = [
        "(", ")", "[", "]", "{", "}", ";", ",", "\n", " ", "-", "1", "a", "말", "&&", "if", "!",
        "int", "=", "*", "[[", "]]*", "\"", ":",
    ];
    let mut random = rand_pcg::Pcg64Mcg::new(1);
    let mut below = |end: usize| rand_pcg::rand_core::Rng::next_u32(&mut random) as usize % end;
    for _ in 0..2000 {
        let source: String = (0..below(15)).map(|_| pieces[below(pieces.len())]).collect();
        for edited in all(&source, syntax) {
            assert_eq!(edited.matches('\n').count(), source.matches('\n').count());
        }
    }
}

#[rstest]
#[case("bool seen[200][200][31];", "seen[2000][200]", "seen[200000][200]")]
#[case("#define MAX 201\nint ways[MAX][MAX];", "MAX 2010\n", "MAX 201000\n")]
#[case("const int N = 100; int far = 999, a[N + 1][N + 1];", "far = 1000000000", "N = 100000;")]
fn no_edit_makes_an_array_too_large_to_link(
    #[case] source: &str,
    #[case] sane: &str,
    #[case] huge: &str,
) {
    let edited: Vec<String> = edits(source, Syntax::C).iter().map(|it| it.apply(source)).collect();
    assert!(edited.iter().any(|text| text.contains(sane)));
    assert!(!edited.iter().any(|text| text.contains(huge)));
}
