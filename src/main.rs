fn main() -> std::process::ExitCode {
    hanoi_lab::main()
}
