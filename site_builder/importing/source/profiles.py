"""Quarto's settings from other files: those that it includes, and those of its profiles."""

import os
import re
from collections.abc import Callable
from typing import Any

from site_builder.importing.source.settings import as_list, setting_in

Settings = dict[str, Any]


def active_profiles(settings: Settings) -> list[str]:
    """As Quarto chooses: those asked for or else the default, and one of every group."""
    asked = re.findall(r"[^\s,]+", os.environ.get("QUARTO_PROFILE", ""))
    active = asked or [str(name) for name in as_list(setting_in(settings, "profile.default"))]
    groups = as_list(setting_in(settings, "profile.group"))
    for group in groups if all(isinstance(each, list) for each in groups) else [groups]:
        if not set(active) & set(map(str, group)):
            active += map(str, group[:1])
    return active


def with_other_files(
    settings: Settings, profiles: list[str], read: Callable[[str], Settings]
) -> Settings:
    """The first profile has the last word."""
    layers = [read(f"_quarto-{name}.{end}") for name in profiles[::-1] for end in ("yml", "yaml")]
    whole: Settings = {}
    for layer in (settings, *layers):
        for part in (layer, *(read(str(name)) for name in as_list(layer.get("metadata-files")))):
            whole = _merged(whole, part)
    return whole


def _merged(base: Any, over: Any) -> Any:
    if isinstance(base, dict) and isinstance(over, dict):
        return base | {key: _merged(base.get(key), value) for key, value in over.items()}
    if isinstance(base, list) and isinstance(over, list):
        return base + [each for each in over if each not in base]
    return over
