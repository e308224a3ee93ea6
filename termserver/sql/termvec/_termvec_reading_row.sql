-- A text as termvec reads it. `marks` holds what a match must agree on: {"side": ["left"], "number": ["2"]}.
create or replace view _termvec_reading_row as
select null::text[] as words, null::real[] as emphases, null::boolean[] as negated, null::jsonb as marks
where false;
