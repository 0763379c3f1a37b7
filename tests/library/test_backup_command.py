def test_a_path_that_the_system_refuses_exits_with_1_and_one_line(spit, folder):
    (folder / "spit.db").touch()
    result = spit(f"backup {'x' * 300} --data-dir .")
    assert (result.exit_code, result.stdout, result.stderr.count("\n")) == (1, "", 1)
