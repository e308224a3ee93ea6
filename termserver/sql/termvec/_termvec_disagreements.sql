-- The ranker's features for the marks that a phrase has `said` and a term has `named`. Leaving out a side
-- or a number costs a term only that word; having another one, or one unasked, costs more.
create or replace function _termvec_disagreements(said jsonb, named jsonb)
returns real[]
language sql immutable parallel safe
return case when said = named then '{0,0,0,0,0,0,0,0}' else array[
    said ? 'negation' <> named ? 'negation' or (said -> 'negation' @> (named -> 'negation')) is false,
    said ? 'doubt' <> named ? 'doubt' or said ? 'history' <> named ? 'history' or said ? 'family' <> named ? 'family',
    named ? 'side' and (said -> 'side' @> (named -> 'side')) is not true,
    named ? 'number' and not said ? 'number',
    (said -> 'number' @> (named -> 'number') or said -> 'number' <@ (named -> 'number')) is false,
    (said -> 'direction' @> (named -> 'direction')) is false,
    named ? 'qualifier' and (said -> 'qualifier' @> (named -> 'qualifier')) is not true,
    named ? 'catch_all' and not said ? 'catch_all'
]::integer[]::real[] end;
