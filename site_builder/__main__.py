from site_builder.cli import app

app(prog_name="shrinkage")
