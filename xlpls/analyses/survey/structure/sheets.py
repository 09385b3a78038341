"""The sheets on which items go together."""

from xlpls.analyses.survey.charts import scree_chart
from xlpls.analyses.survey.layout import TWO, is_for_client, item_room, survey_call, survey_of
from xlpls.analyses.survey.structure.findings import has_groups
from xlpls.analyses.survey.structure.tables import MOST_EIGENVALUES
from xlpls.analyses.survey.study import MOST_ITEMS
from xlpls.catalogue.looks import FIXED, P_VALUE, PERCENT, WHOLE
from xlpls.catalogue.results import Results
from xlpls.catalogue.sheet import Sheet, Shown
from xlpls.language import _, sentences


def reliability_sheets(results: Results) -> list[Sheet]:
    if is_for_client(results) and not has_groups(survey_of(results)):
        return []
    table = Shown(
        survey_call(results, "RELIABILITY", (item_room(results), 5)),
        _("Groups of items, and their reliability"),
        _(
            "With an α above 0.7, a group measures one thing. An item without which α rises fits "
            "it badly. One with a loading below 0 runs the other way, and counts that way in α."
        ),
        formats=["General", *[TWO] * 4],
    )
    return [Sheet(_("Reliability"), [[table]])]


def structure_sheet(results: Results) -> Sheet:
    eigenvalues = survey_call(results, "PARALLEL", (MOST_EIGENVALUES, 4))
    adequacy = Shown(
        survey_call(results, "ADEQUACY", (1, 4)),
        _("Do the items suit this analysis?"),
        _("The usual demands are a KMO above 0.6 and a p below 0.05."),
        formats=[FIXED, "#,##0.0", WHOLE, P_VALUE],
    )
    components = Shown(
        survey_call(results, "COMPONENTS", (results.room.components, 6)),
        _("Rotated components"),
        _(
            "An item counts toward the component on which it loads most, if by 0.3 or more. α "
            "turns round those that load below 0; above 0.7, they measure one thing."
        ),
        formats=[FIXED, PERCENT, PERCENT, PERCENT, WHOLE, FIXED],
    )
    variance = Shown(
        eigenvalues, _("Eigenvalues before rotation"), formats=[FIXED, FIXED, PERCENT, PERCENT]
    )
    bands = [[adequacy], [components], [variance]]
    if results.may(survey_of(results).options.rotation == "promax"):
        call = survey_call(results, "COMPONENT_CORRELATIONS", (results.room.components,) * 2)
        title = _("Correlations among the components")
        bands.append([Shown(call, title, formats=[TWO], shade="correlation")])
    return Sheet(_("Structure"), bands, [scree_chart(eigenvalues)])


def loadings_sheet(results: Results) -> Sheet:
    call = survey_call(results, "LOADINGS", (item_room(results), 1 + results.room.components))
    note = _(
        "How closely each item follows each component; with varimax, their correlation. The "
        "communality is the share of the item that they hold together."
    )
    naming = _("Say what each component's items have in common with `names=`.")
    loadings = Shown(
        call, _("Rotated loadings"), sentences(note, naming), formats=[TWO], shade="correlation"
    )
    return Sheet(_("Loadings"), [[loadings]])


def scores_sheet(results: Results) -> Sheet:
    scores = Shown(
        survey_call(results, "SCORES", (results.room.rows, 2 + results.room.components)),
        _("Respondents' scores"),
        _(
            "Standardised. The composite score weights each component by its variance. A "
            "respondent who was left out has none."
        ),
        formats=[WHOLE, *[FIXED] * MOST_ITEMS],
    )
    return Sheet(_("Scores"), [[scores]])
