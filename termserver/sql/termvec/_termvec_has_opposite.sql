-- Whether a word of the phrase and a word of the term differ only by a prefix that turns a meaning round:
-- normal and abnormal, bradycardia and tachycardia. Such words are spelt alike and used alike.
create or replace function _termvec_has_opposite(model stored_model, phrase _termvec_phrase_row, term_id integer)
returns boolean
language plpgsql stable parallel safe as $$
declare
    prefix constant text collate "C" := '^(ante|anti|brady|tachy|dis|dys|ecto|endo|exo|extra|inter|intra|infra|supra|sub|'
        'hyper|hypo|macro|micro|over|under|pre|post|peri|para|hemi|mono|poly|oligo|pseudo|mal|ab|ad|an|de|eu|ex|im|in|ir|un|a)';
    named text[] := (
        select _termvec_tokens(t.term) from stored_term t where t.release_id = model.release_id and t.id = term_id);
    said text[] := array(select w.word from unnest(phrase.words) w);
begin
    return exists (
        select
        from unnest(said) as own, unnest(named) as other
        where own <> all (named) and other <> all (said) and right(own, 4) = right(other, 4)
          and array[own, regexp_replace(own, prefix, ''), substring(own from '^a(.*)')]
           && array[other, regexp_replace(other, prefix, ''), substring(other from '^a(.*)')]);
end
$$;
