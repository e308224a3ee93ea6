import io
import zipfile

from termserver import snomed
from tests.rf2_package import Package

FINDING, ASTHMA, LUNG, SITE, ICD_10 = 404684003, 195967001, 450229981000132104, 363698007, 447562003


def sample(**options):
    """A package with a row in every table."""
    package = Package(**options)
    package.concept(FINDING, "Clinical finding", tag="finding")
    package.concept(LUNG, "Lung", tag="body structure")
    package.concept(ASTHMA, "Asthma", parents=[FINDING], synonyms=["Asthme sévère"], defined=True)
    package.relationship(ASTHMA, LUNG, SITE, group=1)
    package.concrete_value(ASTHMA, "#5", 1142135004)
    package.member(ICD_10, ASTHMA, "is", mapGroup=1, mapTarget="J45.9")
    package.depends_on(snomed.MODEL_MODULE)
    return package


def tables(content):
    """Everything that a load stores, in no particular order of rows."""
    frames = [
        content.concepts,
        content.descriptions,
        content.relationships,
        content.concrete_values,
        content.members,
    ]
    return (
        [sorted(frame.rows(), key=repr) for frame in frames],
        content.released,
        content.edition,
        content.dialects,
    )


def names(content):
    return dict(content.concepts.select("code", "name").iter_rows())


def edit(files, part_of_name, old, new):
    """The files, with a change to the first place where one of them has `old`."""
    name = next(name for name in files if part_of_name in name)
    assert old in files[name]
    return files | {name: files[name].replace(old, new, 1)}


def zipped(files, method=zipfile.ZIP_DEFLATED):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", method) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return data.getvalue()


def only(form, path):
    """The Full, Snapshot or Delta files of a zip."""
    with zipfile.ZipFile(path) as archive:
        files = [member for member in archive.infolist() if not member.is_dir()]
        return {file.filename: archive.read(file) for file in files if f"/{form}/" in file.filename}
