//! `gen` and `export`. `.ci/run --all` also loads the packages with the other judges' own tools.

use std::fs;
use std::io::Read;

use grid_judge::problem::builtin;
use itertools::Itertools;
use rstest::rstest;

use crate::support::{grid_judge, run};

#[test]
fn the_seed_decides_the_input() {
    let input =
        |seed| run(grid_judge().args(["gen", "1600", "--shape", "medium", "--seed", seed])).stdout;
    assert_eq!(input("7"), input("7"));
    assert_ne!(input("7"), input("8"));
    assert!(horse_monkey::Board::read_strict(input("7").as_bytes()).is_ok());
}

#[test]
fn shapes_are_listed_and_an_unknown_one_is_refused() {
    run(grid_judge().args(["gen", "road-count", "--list"])).expect(0, &["huge-on-the-way"]);
    run(grid_judge().args(["gen", "road-count", "--shape", "maze"]))
        .expect(2, &["gen 1577 --list"]);
}

#[test]
fn export_writes_numbered_pairs_and_overwrites_nothing() {
    let scratch = tempfile::tempdir().unwrap();
    let (folder, mut export) = (scratch.path().join("new/set"), grid_judge());
    export.args(["export", "17070", "--cases", "20"]).arg(&folder);
    run(&mut export).expect(0, &[]);

    let read = |name: String| fs::read_to_string(folder.join(name)).unwrap();
    let count = fs::read_dir(&folder).unwrap().count() / 2;
    assert!(count > 30);
    for number in 1..=count {
        let room = pipe_move::Room::read_strict(read(format!("{number}.in")).as_bytes()).unwrap();
        assert_eq!(read(format!("{number}.out")), format!("{}\n", room.routes().count()));
    }
    run(&mut export).expect(2, &["not empty"]);
}

#[rstest]
fn a_zip_leaves_out_inputs_with_a_caveat_unless_asked(
    #[values("qingdao", "dmoj")] format: &str,
    #[values(false, true)] asked: bool,
) {
    let folder = tempfile::tempdir().unwrap();
    let mut export = grid_judge();
    export
        .args(["export", "1577", "--format", format])
        .arg(folder.path())
        .args(asked.then_some("--with-caveats"));
    assert_eq!(run(&mut export).stdout.contains("Left out"), !asked);

    let mut zip =
        zip::ZipArchive::new(fs::File::open(folder.path().join("boj1577.zip")).unwrap()).unwrap();
    let count = zip.len() / 2;
    let mut input = |number: usize| {
        let mut bytes = Vec::new();
        zip.by_name(&format!("{number}.in")).unwrap().read_to_end(&mut bytes).unwrap();
        bytes
    };
    let inputs = (1..=count).map(&mut input).collect_vec();
    let read = builtin::find("1577").unwrap().read;
    assert_eq!(inputs.iter().any(|input| !read(input).unwrap().caveats().is_empty()), asked);
    assert!(inputs.iter().all_unique());

    let init = fs::read_to_string(folder.path().join("init.yml")).ok();
    assert_eq!(init.map(|it| it.lines().count()), (format == "dmoj").then_some(count + 2));
}

#[test]
fn kattis_packages_lie_side_by_side_with_each_case_named_for_its_trap() {
    let folder = tempfile::tempdir().unwrap();
    for problem in builtin::ALL {
        let words = ["export", &problem.number.to_string(), "--format", "kattis", "--cases", "5"];
        run(grid_judge().args(words).arg(folder.path())).expect(0, &[]);
    }
    let names = |path: &str| {
        fs::read_dir(folder.path().join(path))
            .unwrap()
            .map(|it| it.unwrap().file_name())
            .collect_vec()
    };
    assert_eq!(names("boj17069/data/sample").len(), 10);
    assert!(
        names("boj1600/data/secret")
            .iter()
            .any(|name| name.to_str().unwrap().ends_with("-save-the-jump.ans"))
    );
}

#[test]
fn domjudge_gets_a_zip_with_a_statement_and_room_for_a_jvm() {
    let folder = tempfile::tempdir().unwrap();
    run(grid_judge()
        .args(["export", "1577", "--format", "kattis", "--cases", "0"])
        .arg(folder.path()))
    .expect(0, &[]);
    let mut zip =
        zip::ZipArchive::new(fs::File::open(folder.path().join("boj1577.zip")).unwrap()).unwrap();
    assert!(zip.file_names().flatten().any(|name| name.ends_with("-walled-in-start-30.in")));
    let mut read = |name: &str| std::io::read_to_string(zip.by_name(name).unwrap()).unwrap();

    let megabytes: u64 =
        read("problem.yaml").split_once("memory:").unwrap().1.trim().parse().unwrap();
    assert!(megabytes >= 128 + 2 * 16 + 16);
    assert_eq!(read("domjudge-problem.ini"), "timelimit = 8\n");
    let page = read("problem.html");
    assert!(page.contains("<h1>도로의 개수</h1>") && page.contains("<pre>252</pre>"), "{page}");
}
