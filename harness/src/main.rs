use std::process::ExitCode;

fn main() -> ExitCode {
    bluedael::commands::main()
}
