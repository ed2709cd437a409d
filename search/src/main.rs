use bluedael_search::cost::figures;
use bluedael_search::design::{DESIGNS, Design};
use bluedael_search::survey::survey;
use bluedael_search::{emit, lut};
use std::path::Path;
use std::process::ExitCode;

const USAGE: &str = "usage: bluedael-search write DIR               replay the recipes, and write the Bluespec packages
       bluedael-search survey DESIGN SEED DIR  look for better recipes, and write each finalist as Verilog";

fn save(folder: &str, name: &str, text: &str) -> Result<(), String> {
    let path = Path::new(folder).join(name);
    std::fs::write(&path, text).map_err(|error| format!("cannot write {}: {error}", path.display()))
}

fn existing(folder: &str) -> Result<&str, String> {
    Path::new(folder).is_dir().then_some(folder).ok_or(format!("{folder} is not a folder"))
}

fn write(folder: &str) -> Result<(), String> {
    for design in &DESIGNS {
        save(
            folder,
            &format!("{}.bsv", design.name),
            &emit::bluespec(design, &design.build(design.recipe)),
        )?;
    }
    save(folder, &format!("{}.bsv", lut::PACKAGE), &lut::bluespec())
}

fn find(name: &str) -> Result<&'static Design, String> {
    let names = DESIGNS.each_ref().map(|design| design.name).join(", ");
    let found = DESIGNS.iter().find(|design| design.name.eq_ignore_ascii_case(name));
    found.ok_or(format!("there is no design {name}; choose from {names}"))
}

fn report(design: &Design, seed: &str, folder: &str) -> Result<(), String> {
    let seed = seed.parse().map_err(|_| format!("the seed must be a whole number, not {seed}"))?;
    for entrant in survey(design, seed) {
        let (tower, steps) = (entrant.recipe.tower, entrant.recipe.steps);
        save(
            folder,
            &format!("{}_{tower:016x}_{seed}_{steps}.v", design.name),
            &emit::verilog(design, &entrant.pieces),
        )?;
        let modelled = entrant
            .pieces
            .iter()
            .map(figures)
            .map(|f| format!("{} GE, {} ps", f.thirds / 3, f.picoseconds));
        println!(
            "recipe({tower:#018x}, {seed}, {steps}): {}",
            modelled.collect::<Vec<_>>().join("; ")
        );
    }
    Ok(())
}

fn run(arguments: &[&str]) -> Result<(), String> {
    match *arguments {
        ["write", folder] => write(existing(folder)?),
        ["survey", design, seed, folder] => report(find(design)?, seed, existing(folder)?),
        ["-h" | "--help"] => {
            println!("{USAGE}");
            Ok(())
        }
        _ => Err(USAGE.to_owned()),
    }
}

fn main() -> ExitCode {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    run(&arguments.iter().map(String::as_str).collect::<Vec<_>>()).map_or_else(
        |message| {
            eprintln!("{message}");
            ExitCode::from(2)
        },
        |()| ExitCode::SUCCESS,
    )
}
