-- A word of a phrase.
create or replace view _termvec_word_row as
select null::text as word, null::boolean as is_known, null::text[] as stands_for, null::boolean as is_aside
where false;
