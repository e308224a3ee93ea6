-- How much of a phrase a term's words cover, and the reverse. "Firmly" gives little for a loose likeness.
create or replace view _termvec_alignment_row as
select null::double precision as phrase_covered,
       null::double precision as phrase_firmly_covered,
       null::double precision as term_covered,
       null::double precision as term_firmly_covered,
       null::integer[] as phrase_words_left,
       null::integer as term_words_left,
       null::boolean as is_opposed
where false;
