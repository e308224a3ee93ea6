-- The row type of `similar_words`.
create or replace view _word_row as
select null::integer as rank, null::text as word, null::double precision as score
where false;
