import re

import pytest
from support.books import REPOSITORY

from site_builder.cli import _parser


def help_of(capsys, *command):
    with pytest.raises(SystemExit):
        _parser().parse_args([*command, "--help"])
    return capsys.readouterr().out


def test_the_reference_has_every_command_and_option_and_no_other(capsys):
    page = (REPOSITORY / "docs/commands.md").read_text("utf-8")
    sections = dict(re.findall(r"(?s)## `shrinkage (\w+)(.*?)(?=\n## |\Z)", page))
    assert {*sections} == {*re.findall(r"(?m)^    (\w+)  ", help_of(capsys))}
    for command, section in sections.items():
        options = {*re.findall(r"--[a-z-]+", help_of(capsys, command))} - {"--help"}
        assert {*re.findall(r"`(--[a-z-]+)", section)} == options, command
