-- One of `_termvec_expansions`.
create or replace view _termvec_expansion_row as
select null::text[] as tokens, null::text[] as abbreviations, null::boolean as is_sure
where false;
